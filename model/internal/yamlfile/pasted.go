package yamlfile

import (
	"strconv"
	"strings"
)

// lookAlikes are what word processors and pages put in the place of characters that YAML needs.
var lookAlikes = []struct{ characters, advice string }{
	{"\u00a0\u202f", "a no-break space, as pasted from a page: type an ordinary one"},
	{"\u200b", "a space of no width, as pasted from a page: type the word again"},
	{"“”„‘’", "a typographic quote, as from a word processor: type a straight one"},
	{"–—−", "a typographic dash or minus, as from a word processor: type -"},
}

// withLookAlike puts a likelier fix first if the text has such a character, be it escaped or not.
func withLookAlike(fix, text string) string {
	for _, kind := range lookAlikes {
		for _, r := range kind.characters {
			if fix != "" && (strings.ContainsRune(text, r) || strings.Contains(text, strings.Trim(strconv.QuoteRune(r), "'"))) {
				return "there is " + kind.advice + "; or else " + fix
			}
		}
	}
	return fix
}
