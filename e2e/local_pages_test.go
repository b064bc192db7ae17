package e2e

import "github.com/saccade-run/saccade/e2e/harness"

// note lets a page tell the server what was done on it.
const note = `<script>function note(what) { fetch('/note?what=' + encodeURIComponent(what)); document.body.append(' Noted.') }</script>`

// idioms holds a page for each way in which applications hide, draw or guard their controls.
var idioms = harness.Pages{
	"/note": ``,
	"/sent": `<title>Sent</title><h1>Thank you</h1>`,

	"/hover-rows": note + `<style>.acts { visibility: hidden } tr:hover .acts { visibility: visible }</style>
		<h1>Plants</h1><table>
		<tr><td><a href="/sent?p=1">Fern</a></td><td><div class="acts"><button onclick="note('water fern')">Water</button></div></td></tr>
		<tr><td><a href="/sent?p=2">Ivy</a></td><td><div class="acts"><button onclick="note('water ivy')">Water</button></div></td></tr></table>`,

	"/split": note + `<a href="/sent?sort=sown">Sown</a><form action="/sent"><label>Crop <input name="crop" onkeyup="form.code.value = value.toLowerCase()"></label>
		<input name="code" type="hidden"><p style="display: flex"><button>Keep</button><button type="button" aria-expanded="false" aria-label="Other ways"
		onclick="this.ariaExpanded = true; ways.innerHTML = '<button name=as value=sown>Sown</button><button name=as value=spare>Spare</button>'">▾</button></p>
		<div id="ways" style="display: grid; width: 120px"></div></form>`,

	"/parked": note + `<style>.acts { position: relative; left: -9999em } tr:hover .acts { position: static }</style>
		<h1>Plants</h1><table>
		<tr><td><a href="/sent?p=1">Fern</a></td><td><div class="acts"><button onclick="note('water fern')" aria-label="Water this item">Water</button></div></td></tr>
		<tr><td><a href="/sent?p=2">Ivy</a></td><td><div class="acts"><button onclick="note('water ivy')" aria-label="Water Ivy inline">Water</button></div></td></tr></table>`,

	"/toggle-buttons": note + `<div data-toggle="buttons"><label class="btn active">
		<input type="checkbox" onchange="note('herbs ' + this.parentNode.classList.toggle('active'))"> Herbs</label></div>`,

	"/board": note + `<button draggable="true">Kale</button> <button ondragover="event.preventDefault()" ondrop="note('dropped')">Compost</button>
		<p><button onclick="setTimeout(() => document.body.append('Sprouted'), 300); this.append('n')">Sow</button>
		<p style="margin-top: 3000px"><button onclick="note('picked')">Harvest</button>`,

	"/bed":    `<h1>North bed</h1><a href="/retire">Archive</a>`,
	"/retire": `<h1>Archive the bed</h1><form action="/sent"><input type="hidden" name="gone" value="1"><button>Yes</button></form>`,

	"/row-menus": note + `<h1>Plants</h1><table>
		<tr><td>Fern</td><td><button aria-label="More actions" aria-expanded="false" onclick="menu(this, 'fern')">⋮</button></td></tr>
		<tr><td>Ivy</td><td><button aria-label="More actions" aria-expanded="false" onclick="menu(this, 'ivy')">⋮</button></td></tr></table>
		<script>function menu(button, plant) {
			button.ariaExpanded = 'true';
			document.body.insertAdjacentHTML('beforeend', '<div role="menu"><div role="menuitem" onclick="note(\'repot ' + plant + '\')">Repot</div></div>');
		}</script>`,

	"/menus": note + `<style>li ul { display: none } li:hover > ul { display: block }</style>
		<nav><ul><li><span>Garden</span><ul><li><span>Beds</span><ul><li><a href="/sent?bed=north">North</a></ul></ul></ul></nav>
		<button aria-expanded="false" onclick="this.ariaExpanded = 'true'; this.insertAdjacentHTML('afterend', '<button onclick=note(\'rake\')>Rake</button>')">Tools</button>`,

	"/widgets": `<h1>Order</h1><form action="/sent">
		<p><span id="soil">Soil</span> <span role="combobox" aria-labelledby="soil" aria-expanded="false" tabindex="0" id="soils">Any</span>
		<input type="hidden" name="soil">
		<p><label>Town <input id="town" role="combobox" aria-expanded="false" autocomplete="off"></label><input type="hidden" name="town">
		<p><label>Delivery <input type="date" name="delivery"></label>
		<p><label>Depth <input type="range" name="depth" max="50"></label>
		<p><button>Place request</button></form>
		<script>function offer(control, labels, take) {
			const list = document.body.appendChild(Object.assign(document.createElement('div'), { role: 'listbox' }));
			control.ariaExpanded = 'true';
			for (const label of labels) list.append(Object.assign(document.createElement('div'), { role: 'option', textContent: label,
				onclick() { take(label); control.ariaExpanded = 'false'; list.remove() } }));
		}
		const [form] = document.forms;
		soils.onclick = () => offer(soils, ['Clay', 'Sandy loam'], label => form.soil.value = soils.textContent = label);
		town.oninput = () => offer(town, ['Porto, Portugal', 'Portola'], label => form.querySelector('[name=town]').value = town.value = label);
		</script>`,

	"/replaced": `<form action="/sent"><p><label for="crop">Crop</label><select id="crop" name="crop" hidden><option>Leek<option>Kale</select>
		<span><span role="combobox" tabindex="0" aria-expanded="false" aria-labelledby="shown" onclick="drop.hidden = false; seek.focus()"><span id="shown">Leek</span></span></span></p>
		<div id="drop" hidden><input id="seek" oninput="hit.hidden = value != 'Kale'">
		<div id="hit" hidden role="option" onclick="crop.value = shown.textContent = 'Kale'; drop.hidden = true">Kale</div></div><button>Save</button></form>`,

	"/sliver": `<form action="/sent"><span>Crop:</span> <span style="position: relative; display: inline-block">
		<select name="crop" style="position: absolute; left: 50%; width: 1px; padding: 0; border: 0; opacity: 0"><option>Leek<option>Kale</select>
		<button type="button" id="face" role="combobox" aria-expanded="false" style="position: relative; width: 200px; height: 30px" onclick="kale.hidden = false">Leek</button>
		<div id="kale" hidden role="option" onclick="face.form.crop.value = face.textContent = 'Kale'; hidden = true">Kale</div></span><button>Save</button></form>`,

	"/popup": `<form action="/sent"><label>Tag <input name="tag" oninput="tips.hidden = false" onkeydown="if (event.key == 'Escape') tips.hidden = true"></label>
		<div id="tips" hidden style="position: absolute; width: 400px; height: 200px; background: #fff">No suggestions</div><p><button>Add tag</button></form>`,

	"/list": `<h1>Seeds</h1><a href="/new-seed">New seed</a>
		<form action="/sent"><label>Season <select name="season"><option>All<option>Spring</select></label><button>Filter</button></form>
		<table><tr><th><a href="/sent?sort=name&dir=desc">Name</a><tr><td>Pea</table>`,
	"/new-seed": `<h1>New seed</h1><form action="/sent"><label>Name <input name="name"></label><button>Create</button></form>`,

	"/switches": `<form action="/sent"><fieldset><legend>Frost alerts</legend>
		<label><input type="radio" name="frost" value="1">Yes</label><label><input type="radio" name="frost" value="0" checked>No</label></fieldset>
		<label>Watering <select name="water"><option>Enabled<option>Disabled</select></label>
		<label>Beds <select multiple name="bed"><option selected>North<option selected>South</select></label><button>Save</button></form>`,

	"/icons": note + `<table><tr><td>Fern<td><button title="Archive" onclick="confirm('Are you sure?') && note('fern')">▣</button>
		<tr><td>Ivy<td><button title="Archive" onclick="confirm('Are you sure?') && note('ivy')">▣</button></table>`,

	"/starting": note + `<div id="app"><p>Opening the garden…</p><a href="/sent?left=1">Change</a></div>
		<script>const began = Date.now(), timer = setInterval(() => {
			if (Date.now() - began < 3500) return;
			clearInterval(timer);
			app.innerHTML = '<button onclick="note(\'dug\')">Dig</button>';
		}, 700)</script>`,

	"/drawn-group": note + `<svg width="300" height="100"><g style="cursor: move" onclick="note('pump')">
		<rect width="140" height="30" fill="tan" onmousedown="this.style.fill = 'plum'"/><text x="20" y="20" pointer-events="none">Pump</text></g></svg>`,

	"/calendar": `<form action="/sent"><label>Sowing <input name="sowing" readonly onclick="draw()"></label><div id="grid"></div><button>Submit</button></form>
		<script>let month = 4;
		function draw() {
			const days = [29, 30, ...Array.from({ length: 30 }, (_, i) => i + 1), 1, 2];
			grid.innerHTML = '<button type="button" onclick="month--; draw()">Prev</button><button type="button" onclick="month++; draw()">Next</button><p>' +
				new Date(2031, month).toLocaleString('en', { month: 'long', year: 'numeric' }) + '</p><div style="width: 300px">' +
				days.map((day, i) => '<button type="button" onclick="pick(' + (i - 1) + ')">' + day + '</button>').join('') + '</div>';
		}
		function pick(day) { document.forms[0].sowing.value = new Date(2031, month, day).toLocaleDateString('en'); grid.innerHTML = '' }</script>`,

	"/cookies": note + `<a href="/sent?shop=1">Shop</a><div style="position: fixed; inset: 0; background: #fff">We use cookies.
		<button onclick="note('accepted'); this.parentNode.remove()">Accept all</button>
		<button onclick="note('rejected'); this.parentNode.remove()">Reject all</button></div>`,

	"/terms": note + `<a href="/sent?shop=1">Shop</a><div class="modal" style="position: fixed; inset: 0; background: #fff">Our terms have changed.
		<button onclick="note('agreed'); this.parentNode.remove()">I agree</button></div>`,

	"/virtual": note + `<div id="pane" style="height: 300px; overflow: auto"><div id="rows" style="height: 3000px; position: relative"></div></div>
		<script>(pane.onscroll = () => {
			const first = Math.floor(pane.scrollTop / 30);
			rows.innerHTML = Array.from({ length: 12 }, (_, i) => first + i).map(n =>
				'<button style="position: absolute; height: 30px; top: ' + n * 30 + 'px" onclick="note(' + n + ')">Plot ' + n + '</button>').join('');
		})()</script>`,

	"/asks": note + `<h1>Beds</h1><button onclick="ask.showModal()">Archive</button>
		<dialog id="ask">Are you sure? <button onclick="ask.close()">Cancel</button> <button onclick="note('archived'); ask.close()">Archive</button></dialog>`,

	"/settings": `<h1>Settings</h1><form action="/sent"><label>Title <input name="title"></label>
		<table><tr><td><input type="checkbox" name="bed" value="n"><td><a href="/n">North</a><tr><td><input type="checkbox" name="bed" value="s"><td><a href="/s">South</a></table>
		<button name="do" value="preview">Preview</button><button name="do" value="update">Update options</button></form>`,

	"/login":          `<form action="/login-password"><label>Username <input name="user"></label><button>Next</button></form>`,
	"/login-password": `<form action="/sent" method="post"><label>Secret phrase <input type="password" name="pass"></label><button>Enter</button></form>`,

	"/handle": `<p>Shade</p><div style="width: 200px"><span class="old-slider-handle" tabindex="0" style="display: block; width: 9px; height: 9px"
		onkeydown="shown.textContent = document.forms[0].shade.value = +shown.textContent + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0)"></span></div>
		<div id="shown">2</div><form action="/sent"><input type="hidden" name="shade"><button>Submit</button></form>`,
}
