package tab

import (
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
)

// Node is an element, by the id that our script has given to it in its document.
type Node struct {
	Document *Document
	ID       int
}

// Ref returns the ref for one of the script's ids, such as "e5". No two ids of a session share one.
func (d *Document) Ref(id int) string {
	defer d.Tab.lock()()
	ref, ok := d.refs[id]
	if !ok {
		g := d.Tab.group
		g.lastRef++
		ref = g.lastRef
		if d.refs[id] = ref; !d.gone {
			g.refs[ref] = Node{d, id}
		}
	}
	return "e" + strconv.Itoa(ref)
}

// HasRefs reports whether any of its elements has been given a ref.
func (d *Document) HasRefs() bool {
	defer d.Tab.lock()()
	return len(d.refs) > 0
}

// Forget drops the refs of ids that the script will not use again.
func (d *Document) Forget(ids []int) {
	defer d.Tab.lock()()
	for _, id := range ids {
		delete(d.Tab.group.refs, d.refs[id])
		delete(d.refs, id)
	}
}

// Resolve returns the node that a ref was given to. One that has gone is a *Refusal.
func (t *Tab) Resolve(ref string) (Node, error) {
	defer t.lock()()
	number, _ := strconv.Atoi(strings.TrimPrefix(ref, "e"))
	node, ok := t.group.refs[number]
	switch {
	case number < 1 || number > t.group.lastRef:
		return Node{}, fault.New(fault.ElementNotFound, "no snapshot of this session has shown @%s", ref).
			WithHint("Take one with `saccade snapshot`, and use a ref from it.")
	case !ok:
		return Node{}, &Refusal{Reason: "stale", Detail: "it is no longer on the page"}
	case node.Document.Tab != t:
		return Node{}, &Refusal{Reason: "stale", Detail: "it is in another tab"}
	}
	return node, nil
}
