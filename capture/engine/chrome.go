package engine

import "strings"

// ChromeFlags are the switches for Chrome, Chromium and Edge, wherever they run.
func ChromeFlags(visible, dark bool) []string {
	flags := []string{
		// Nothing but the page may use the network, the keychain or the tester's attention.
		"--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-quic", "--disable-default-apps", "--disable-component-extensions-with-background-pages",
		"--disable-breakpad", "--disable-field-trial-config", "--disable-search-engine-choice-screen", "--password-store=basic", "--use-mock-keychain",
		// On Windows, Edge and an elevated Chrome would start themselves again, without our pipes.
		"--edge-skip-compat-layer-relaunch", "--do-not-de-elevate",
	}
	// Cookies ignore ports unless told otherwise, and would reach other servers on the same host.
	enabled := []string{"EnablePortBoundCookies"}
	disabled := strings.Fields("Translate MediaRouter OptimizationHints AutofillServerCommunication HttpsUpgrades NetworkTimeServiceQuerying")
	// On macOS it clones its own program, and removes the clone only if it is not killed.
	disabled = append(disabled, "MacAppCodeSignClone")
	if !visible {
		// Without site isolation every frame is in the page's own process, within reach of one session.
		disabled = append(disabled, "IsolateOrigins", "site-per-process", "IsolateSandboxedIframes", "BackForwardCache", "PaintHolding", "SpareRendererForSitePerProcess")
		// Each clean profile has a window of its own, for whose toolbar a renderer would be started.
		disabled = append(disabled, "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI", "InitialWebUI", "WebUIReloadButton")
		// On a busy machine, a tile that is being drawn ahead of the viewport when a screenshot begins
		// can stay blank in it. With this, nothing is drawn ahead.
		enabled = append(enabled, "SmallerInterestArea:size_in_pixels/0")
		// A mouse that can hover, as on a desktop, and animated pictures that stay on their first frame.
		blink := "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2"
		// A screenshot then reaches past the viewport without captureBeyondViewport, which shrinks the page to 1 x 1 for a moment.
		blink += ",mainFrameClipsContent=false"
		if dark {
			blink += ",preferredColorScheme=0"
		}
		flags = append(flags, blink,
			"--headless", "--disable-site-isolation-trials", "--hide-scrollbars", "--mute-audio", "--autoplay-policy=no-user-gesture-required",
			"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
			"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-smooth-scrolling",
			// This spares the animations of the window's own toolbar, and leaves a page's alone.
			"--animation-duration-scale=0",
			// The same page must give the same bytes, whatever was drawn before and whichever parts have layers of their own.
			"--disable-gpu", "--disable-lcd-text", "--disable-partial-raster", "--disable-checker-imaging", "--force-color-profile=srgb",
			// Past its tile memory the browser leaves parts of a screenshot white, with no error.
			"--force-gpu-mem-available-mb=16384",
		)
	}
	return append(flags, "--enable-features="+strings.Join(enabled, ","), "--disable-features="+strings.Join(disabled, ","))
}
