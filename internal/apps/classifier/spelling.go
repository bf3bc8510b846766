package classifier

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/model"
)

// respellFor writes labels and categories as a coding does, where saving the table may have changed them: a
// spreadsheet turns true into TRUE and 007 into 7, and pandas turns 1 into 1.0.
func (t *Table) respellFor(coding *model.Coding) {
	var labels []string
	for _, class := range coding.Classes {
		labels = append(labels, class.Label)
	}
	respell(t.Label.Texts, labels)
	for _, c := range t.Columns {
		var categories []string
		for _, p := range coding.Features {
			if p.Column == c.Name {
				categories = append(categories, p.Categories...)
			}
		}
		respell(c.Texts, categories)
	}
}

// respell replaces each text that is not known by the first known one with its meaning, if there is one.
func respell(texts, known []string) {
	byMeaning := map[string]string{}
	for _, text := range slices.Backward(known) {
		byMeaning[meaning(text)] = text
	}
	for row, index := range indexAll(texts, known) {
		if index >= 0 {
			continue
		}
		if spelling, found := byMeaning[meaning(texts[row])]; found {
			texts[row] = spelling
		}
	}
}

func meaning(text string) string {
	const exactDigits = 15
	if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && len(text) <= exactDigits {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strings.ToLower(text)
}
