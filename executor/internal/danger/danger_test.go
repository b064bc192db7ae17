package danger

import (
	"strings"
	"testing"
)

func pressed(stakes Stakes) string { return Judge{"Archive all", "作废"}.Press("pointer", stakes) }

func each(list string, test func(item string)) {
	for item := range strings.SplitSeq(list, " | ") {
		test(strings.TrimSpace(item))
	}
}

func TestButtonsThatSpendDestroyOrRevoke(t *testing.T) {
	each(`Pay now | DELETE | 🗑 Remove… | archive  all | 作废订单 | Place your order | Empty trash | Revoke key | Close my account |
		Cancel subscription | Upgrade for $12 | Remove member | Withdraw | 确认删除该项 | 立即购买 | Konto löschen | Jetzt kaufen |
		Supprimer | Eliminar cuenta | Comprar ahora | Excluir | Elimina | Verwijderen | Usuń | Удалить | 削除する | 購入 | 삭제 | حذف | Sil |
		Pay for order | Refund order | Pay $25.00 late fee | Cancel this order | Close savings account | Abo beenden | Cancelar mi suscripción |
		Remove search index | Reset database | Reset to factory settings | Move “Spring” to the Trash | Confirm your purchase`, func(label string) {
		if pressed(Stakes{Labels: []string{label}}) == "" {
			t.Errorf("%q passes", label)
		}
	})
}

func TestButtonsThatOnlySoundSo(t *testing.T) {
	each(`PayPal | Deleted items | Buyer's guide | Submit | Submit order | Save | Close | Cancel | Remove filter | Remove formatting |
		Purchase history | Pay slips | Upgrade | Send | Filter entfernen | How to delete a page | Purchase orders | Close account menu |
		Cancel and go back to my order | Remove date range | Truncate long lines`, func(label string) {
		if objection := pressed(Stakes{Labels: []string{label}}); objection != "" {
			t.Errorf("%q: %s", label, objection)
		}
	})
}

func TestAPressIsJudgedByAllThatItStandsFor(t *testing.T) {
	ok := []string{"OK"}
	for name, c := range map[string]struct {
		Stakes
		dangerous bool
	}{
		"a second label":          {Stakes{Labels: []string{"Go", "Delete the project"}}, true},
		"an icon":                 {Stakes{Icon: "trash can"}, true},
		"the Delete key":          {Stakes{Erases: true}, true},
		"a yes to a deletion":     {Stakes{Labels: ok, InDialog: true, Question: "Delete 3 files?"}, true},
		"a yes to a warning":      {Stakes{Labels: []string{"Continue"}, InDialog: true, Question: "This cannot be undone."}, true},
		"a no to a deletion":      {Stakes{Labels: []string{"Cancel"}, InDialog: true, Question: "Delete 3 files?"}, false},
		"a yes to something else": {Stakes{Labels: ok, InDialog: true, Question: "Show the tour?"}, false},
		"a warning with a not":    {Stakes{Labels: ok, InDialog: true, Question: "This will delete the plot, and it can not be recovered."}, true},
		"a promise to keep":       {Stakes{Labels: ok, InDialog: true, Question: "Archive it? Nothing will be deleted."}, false},
		"a yes that says cancel":  {Stakes{Labels: []string{"Cancel it"}, InDialog: true, Question: "Cancel your subscription?"}, true},
		"a no that says cancel":   {Stakes{Labels: []string{"Cancel"}, InDialog: true, Question: "Cancel your subscription?"}, false},
		"a form about refunds":    {Stakes{Labels: []string{"Submit"}, Question: "Questions about a refund?"}, false},
		"a filter by type":        {Stakes{Labels: []string{"Apply"}, Chosen: []Choice{{Label: "Refund", Of: "Type", Changed: true}}}, false},
		"a menu's link":           {Stakes{Labels: []string{"Transfer"}, Link: "http://site.test/transfers", InMenu: true}, false},
		"a row about deleting":    {Stakes{Labels: []string{"412 Cannot delete attachments Open"}, Row: true}, false},
		"a chosen bulk action":    {Stakes{Labels: []string{"Apply"}, Chosen: []Choice{{Label: "Delete selected", Changed: true}}}, true},
		"a way of paying":         {Stakes{Labels: []string{"Save"}, Chosen: []Choice{{Label: "Pay on delivery", Changed: true}}}, false},
		"a link that deletes":     {Stakes{Labels: []string{"Delete"}, Link: "http://site.test/items/4/destroy"}, true},
		"a link to an article":    {Stakes{Labels: []string{"Delete your old backups"}, Link: "http://site.test/help/delete-your-old-backups"}, false},
		"a link to a function":    {Stakes{Labels: []string{"os.remove()"}, Link: "http://site.test/os#remove"}, false},
	} {
		if objection := pressed(c.Stakes); (objection != "") != c.dangerous {
			t.Errorf("%s: %q", name, objection)
		}
	}
}

func TestTheBrowsersOwnQuestion(t *testing.T) {
	for message, dangerous := range map[string]bool{
		"Really erase everything?": true, "Wirklich löschen?": true, "Your card will be charged. Go on?": true, "Show the tour?": false,
	} {
		if objection := Judge(nil).Question(message); (objection != "") != dangerous {
			t.Errorf("%q: %q", message, objection)
		}
	}
}
