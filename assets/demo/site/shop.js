// The menu and the dialog are fetched on use, so their faults are in no page's source.
const part = async (address) => (await fetch(address)).text();

const shows = document.querySelector("#shows");
if (shows) {
  const menu = shows.querySelector("#menu");
  const open = async () => {
    menu.hidden = false;
    if (!menu.children.length) menu.innerHTML = await part("/parts/menu");
  };
  shows.addEventListener("mouseenter", open);
  shows.addEventListener("click", open);
  shows.addEventListener("mouseleave", () => (menu.hidden = true));
}

document.querySelector("#show-seats")?.addEventListener("click", async ({ target }) => {
  const dialog = document.querySelector("#seats");
  dialog.innerHTML = await part(target.dataset.part);
  dialog.showModal();
});

document.querySelector("[role=tablist]")?.addEventListener("click", ({ target, currentTarget }) => {
  if (target === currentTarget) return;
  for (const tab of currentTarget.children) {
    tab.setAttribute("aria-selected", tab === target);
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== target;
  }
});
