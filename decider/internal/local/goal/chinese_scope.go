package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// maxScopes is the most English names that are tried for a scope named in Chinese.
const maxScopes = 2

// withTranslations adds the English names of scopes, for 用户列表里的… on a page that says Users.
func withTranslations(all []Description) []Description {
	for _, d := range all {
		if !strings.ContainsFunc(d.Scope, lexicon.IsHan) {
			continue
		}
		// "Oslo 这个订单" is Oslo.
		if words := NewPhrase(d.Scope); zhThis.Index(words.tokens) > 0 && len(words.tokens)-zhThis.Index(words.tokens) <= maxRemark/2+1 && words.last().Han() {
			d.Scope = words.to(zhThis.Index(words.tokens)).withoutLast(zhOf).Bare()
			all = append(all, d)
		}
		names := slices.DeleteFunc(lexicon.Synonyms(lexicon.KeyOf(d.Scope)), func(k lexicon.Key) bool { return strings.ContainsFunc(string(k), lexicon.IsHan) })
		for _, name := range names[:min(len(names), maxScopes)] {
			d.Scope = strings.TrimSpace(string(name))
			all = append(all, d)
		}
	}
	return all
}
