package executor_test

import "testing"

// A parent that has been captured before is quicker than a new frame, and comes first to the nodes in it
// that listen. That matters once our world has dropped its own wrappers of them, which the padding causes.
func TestAFieldWithAListenerInANewSameSiteFrameIsStillAField(t *testing.T) {
	p := openSite(t, newSite(t, map[string]string{
		"/": `<iframe></iframe>`,
		"/inner": `<input aria-label="Code" onclick="got(value)"><div id="padding" hidden></div>
			<script>padding.innerHTML = '<template></template>'.repeat(40000)</script>`,
	}))
	p.capture()
	for range 3 {
		p.evaluate(`new Promise(onload => Object.assign(document.querySelector('iframe'), {onload, src: '/inner'})).then(() => 0)`)
		field := p.ref("Code")
		p.do(fill(field, "7"))
		p.do(click(field))
		p.got("7")
	}
}
