package executor_test

// shiftyPage lists records, each with a button, a checkbox and a field, and changes them on request.
// Whatever receives a press, a key or text notes what it means at that moment.
const shiftyPage = `<style>body { margin: 0 }</style><div id="host"></div><script>
const layout = new URLSearchParams(location.search).get('layout');
const root = layout === 'shadow' ? host.attachShadow({mode: 'open'}) : host;
const title = '<span class="title"></span>';
const controls = '<button>Open</button><input type="checkbox" aria-label="Pick"><input aria-label="Note">';
const [open, record] = layout === 'table'
	? ['<table><tbody class="list">', '<tr class="record"><td>' + title + '<td>' + controls + '</tr>']
	: ['<div class="list">', '<div class="record"><div>' + title + '</div><div>' + controls + '</div></div>'];
let serial = 0, received = [];
const all = selector => [...root.querySelectorAll(selector)];
const list = () => all('.list')[0];
const titleOf = row => row.querySelector('.title');
const fresh = () => 'Crate ' + ++serial;

function reset() {
	root.innerHTML = '<div class="gap"></div>' + open + record.repeat(5);
	all('.title').forEach(each => each.textContent = fresh());
}
for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'keydown', 'input'])
	document.addEventListener(type, event => {
		const hit = event.composedPath()[0], row = hit.closest('.record');
		received.push(type + ':' + (row ? titleOf(row).textContent : 'nowhere') + '/' + (hit.ariaLabel ?? hit.textContent));
	});

const veil = () => Object.assign(root.appendChild(document.createElement('div')), {style: 'position:fixed;inset:0'});
const changes = {
	nothing() {},
	reorder: (control, row, other) => other === row ? list().prepend(row) : other.after(row),
	insert(control, row) { const added = row.cloneNode(true); titleOf(added).textContent = fresh(); row.before(added) },
	remove: (control, row, other) => other.remove(),
	recycle: (control, row, other) => titleOf(other).textContent = fresh(),
	rotate() { const titles = all('.title'), texts = titles.map(each => each.textContent); titles.forEach((each, i) => each.textContent = texts.at(i - 1)) },
	relabel: control => control.ariaLabel = 'Erase',
	twins: () => list().replaceWith(list().cloneNode(true)),
	trade(control, row, other) { const mine = control.parentNode, theirs = other.querySelector('button').parentNode, held = [...mine.children]; mine.append(...theirs.children); theirs.append(...held) },
	move: (control, row) => all('.gap')[0].style.height = row.offsetHeight + 'px',
	push: () => all('.gap')[0].style.height = '1500px',
	slide: () => list().animate({translate: ['0', '0 45px']}, {duration: 50, fill: 'forwards'}),
	cover(control) { const cover = veil(); return () => cover.remove() },
	disable(control) { control.disabled = true; return () => control.disabled = false },
	hide(control) { control.style.display = 'none'; return () => control.style.display = '' },
};

// mutate makes a change now, or when the control gets an event. One that can be lifted is, unless it lasts.
function mutate({change, name, nth, other, when, lasts}) {
	const rows = all('.record'), row = rows[nth];
	const control = row.querySelector(name === 'Open' ? 'button' : '[aria-label=' + name + ']');
	const make = () => {
		const lift = changes[change](control, row, rows[other]);
		if (typeof lift === 'function' && !lasts) setTimeout(lift, 30);
	};
	if (when) control.addEventListener(when, make, {once: true}); else make();
	return titleOf(row).textContent;
}
const commands = {mutate, finish() { const seen = received; received = []; reset(); return seen }};
onmessage = ({data: [command, argument], ports: [port]}) => port.postMessage(commands[command](argument));
reset();
</script>`

// shiftyRemote lets the top page command the list, be that in a frame or in the page itself.
const shiftyRemote = `<script>const command = (...message) => new Promise(resolve => {
	const {port1, port2} = new MessageChannel();
	port1.onmessage = event => resolve(event.data);
	(frames[0] ?? window).postMessage(message, '*', [port2]);
})</script>`
