package executor_test

import "testing"

// Frames are captured side by side. A parent that has been captured before is quicker than a new frame,
// and comes first to the nodes in it that listen.
func TestAFieldWithAListenerInANewSameSiteFrameIsStillAField(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/":      `<iframe></iframe>`,
		"/inner": `<input aria-label="Code" onclick="got(value)">`,
	}))
	p.capture()
	p.evaluate(`new Promise(onload => Object.assign(document.querySelector('iframe'), {onload, src: '/inner'})).then(() => 0)`)
	p.do(fill(p.ref("Code"), "7"))
	p.do(click(p.ref("Code")))
	p.got("7")
}
