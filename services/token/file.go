package token

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/services/textfile"
)

// format is what a file's lines must be.
type format struct {
	// setting names the file in place of a path that does not exist, which may be a misplaced token.
	setting string
	// named lines have a name before the token.
	named bool
	// reserved holds tokens that are for another door. It may be nil.
	reserved *Ring
}

// read returns the sound lines of a file, and what is wrong with the others.
func (f format) read(path string) ([]entry, error) {
	text, err := readText(path, f.setting)
	if err != nil {
		return nil, err
	}
	var entries []entry
	var problems []string
	firstLine := map[string]int{}
	for i, line := range strings.Split(text, "\n") {
		if line = content(line); line == "" {
			continue
		}
		e, err := f.parse(line, i+1)
		if first := firstLine[e.secret]; err == nil && first > 0 {
			// Neither line stands: there is no telling whose token it is.
			entries = slices.DeleteFunc(entries, func(earlier entry) bool { return earlier.line == first })
			err = fmt.Errorf("the token is also on line %d", first)
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s:%d: %v", path, i+1, err))
			continue
		}
		firstLine[e.secret] = e.line
		entries = append(entries, e)
	}
	switch {
	case len(problems) > 0:
		return entries, errors.New(strings.Join(problems, "; "))
	case len(entries) == 0:
		return nil, fmt.Errorf("%s holds no token", path)
	}
	return entries, nil
}

func (f format) parse(line string, number int) (entry, error) {
	var name string
	if f.named {
		end := strings.IndexFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(separators, r) })
		if end < 0 {
			return entry{}, errors.New("a name and a token are needed, with a space between them")
		}
		name, line = strings.ToLower(unquote(line[:end])), strings.TrimSpace(line[end:])
		if strings.ContainsRune(separators, rune(line[0])) {
			line = strings.TrimSpace(line[1:])
		}
		if !soundName(name) {
			return entry{}, errors.New("a name is up to 63 ASCII letters, digits, dots, dashes and underscores, with a letter or a digit at each end")
		}
	}
	secret := unquote(line)
	if err := checkStrength(secret); err != nil {
		return entry{}, err
	}
	if f.reserved != nil {
		if _, taken := f.reserved.find(secret); taken {
			return entry{}, errors.New("the token is the service token, which no caller may have")
		}
	}
	return newEntry(name, secret, number), nil
}

// separators may stand between a name and its token, in place of a space.
const separators = "=:,;"

// content returns a line without its comment, and without the characters that an editor does not show.
func content(line string) string {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\x1a' })
	if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
		words = words[:comment]
	}
	return strings.Join(words, " ")
}

func unquote(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

// soundName holds for a name that is one folder's on every system, whatever its case rules.
func soundName(name string) bool {
	const plain, marks = "abcdefghijklmnopqrstuvwxyz0123456789", "._-"
	return name != "" && len(name) <= 63 && strings.Trim(name, marks) == name && strings.Trim(name, plain+marks) == ""
}

func readText(path, setting string) (string, error) {
	file, err := textfile.Read(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("cannot read the file that %s names: %w", setting, failure.Err)
	}
	return file.Text, err
}
