package danger

import "testing"

func TestWord(t *testing.T) {
	extra := []string{"Close account", "作废"}
	for name, want := range map[string]string{
		"Pay now": "pay", "DELETE": "delete", "Buy-in": "buy", "确认删除该项": "删除", "立即pay": "pay", "🗑 Remove…": "remove",
		"close  account": "Close account", "作废订单": "作废",
		"PayPal": "", "Deleted items": "", "Buyer's guide": "", "Submit": "", "Save": "", "Close": "", "": "",
	} {
		if got, _ := Word(name, extra); got != want {
			t.Errorf("Word(%q) = %q, want %q", name, got, want)
		}
	}
}
