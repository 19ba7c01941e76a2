package conformance

import (
	"strings"
	"testing"
	"time"

	"pagepair/core/browser"
	"pagepair/core/project"
)

func withSteps(t *testing.T, r browser.Request, lines string) browser.Request {
	t.Helper()
	var err error
	if r.Steps, err = project.ParseSteps(lines); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestStepsAreTaken(t *testing.T) {
	type steps struct{ body, lines string }
	cases(t, map[string]steps{
		"click":              {box + gap(2000) + `<button onclick="event.isTrusted&&fetch('/_/a?ms=500').then(()=>ok())">Go</button>`, "click: button"},
		"click a link":       {box + `<a href="/_/page?ms=500&body=%3Cdiv+class%3D%22box+ok%22%3E">Go</a>`, "click: a"},
		"click when it's up": {box + script(`setTimeout(()=>document.body.insertAdjacentHTML('beforeend','<button onclick=ok()>Go</button>'),4000)`), "click: button"},
		"click in a frame":   {box + framed("", `<button onclick="parent.document.querySelector('.box').classList.add('ok')">Go</button>`), "click: button"},
		"click in a shadow":  {box + inShadow("open", `<button onclick="ok()">Go</button>`), "click: button"},
		"click and leave":    {`<style>.box{margin:10px}.box.ok:hover{background:red}</style><button style="width:150px;height:80px" onclick="ok();this.remove()">Go</button>` + box, "click: button"},
		"hover":              {`<style>.box:hover{background:lime}</style>` + box, "hover: .box"},
		"type":               {box + `<input value=old onkeyup="this.value=='Zoë <b> 7!'&&ok()">`, "type: input = Zoë <b> 7!"},
		"press":              {box + script(`onkeydown=e=>e.key=='Escape'&&ok()`), "press: esc"},
		"press with a key":   {box + script(`onkeydown=e=>e.ctrlKey&&e.key=='y'&&ok()`), "press: Control+Y"},
		"select":             {box + `<select onchange="this.value=='b'&&ok()"><option>A<option value=b>Balcony</select>`, "select: select = balcony"},
		"scroll":             {box + `<div style="height:50px;overflow:auto" onscroll="ok()">` + gap(300) + `<p id=end>End</div>`, "scroll: #end"},
		"wait":               {box + `<button onclick="setTimeout(()=>ok(),5000)">Go</button>`, "click: button\nwait: .ok"},
	}, func(t *testing.T, s *subject, c steps) {
		got := s.shoot(t, withSteps(t, page(t, c.body), c.lines))
		if wantGreen(t, got); got.FailedStep != "" {
			t.Error(got.FailedStep)
		}
	})
}

func TestAStepThatCannotBeTakenIsNamed(t *testing.T) {
	type failure struct{ body, want string }
	cases(t, map[string]failure{
		"missing": {green, "step 1 (click button) could not be taken: no element matches"},
		"covered": {green + `<button>Go</button><div id=veil style="position:fixed;inset:0"></div>`, "covered by div#veil"},
	}, func(t *testing.T, s *subject, c failure) {
		r := withSteps(t, page(t, c.body), "click: button")
		r.Timeout = 20 * time.Second
		if got := s.shoot(t, r); !strings.Contains(got.FailedStep, c.want) {
			t.Errorf("got %q, want %q", got.FailedStep, c.want)
		}
	})
}
