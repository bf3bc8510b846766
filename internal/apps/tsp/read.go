package tsp

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dendra-hw/dendra/internal/diag"
)

var (
	tsplibName    = regexp.MustCompile(`(?i)\.a?tsp(\.gz)?$`)
	tsplibKeyword = regexp.MustCompile(`(?im)^\s*((DIMENSION|EDGE_WEIGHT_TYPE)\s*:|(NODE_COORD|EDGE_WEIGHT)_SECTION)`)
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	tooFewCities  = fmt.Sprintf("a tour needs at least %d", MinCities)
	tooManyCities = fmt.Sprintf("keep to %d cities: the network's synapses grow with the cube of their number", MaxCities)
	tooLarge      = fmt.Sprintf("choose a unit in which numbers stay within %g", float64(MaxMagnitude))
)

// Load reads an instance from a file.
func Load(path string) (*Instance, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, path)
}

// Read reads a TSPLIB file or a table of points, which may be gzipped. File names the source in messages.
func Read(source io.Reader, file string) (*Instance, error) {
	text, err := readText(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(text) > MaxFileBytes {
		return nil, fileError(file, fmt.Sprintf("the file holds more than %d MiB", MaxFileBytes>>20), tooManyCities)
	}
	read := readPoints
	switch text = lineEnds.Replace(text); {
	case strings.TrimSpace(text) == "":
		return nil, fileError(file, "the file is empty", "")
	case strings.Contains(text, "\x00"):
		return nil, fileError(file, "the file is not text", "give a TSPLIB file, or save the points as CSV")
	case tsplibName.MatchString(file) || tsplibKeyword.MatchString(text):
		read = readTSPLIB
	}
	in, err := read(text, file)
	if err != nil {
		return nil, err
	}
	if in.Name == "" {
		in.Name = filepath.Base(file)
	}
	in.Name = printable(in.Name)
	return in, nil
}

// readText unpacks and decodes a source, up to one byte past the limit.
func readText(source io.Reader) (string, error) {
	buffered := bufio.NewReader(source)
	source = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if source, err = gzip.NewReader(buffered); err != nil {
			return "", err
		}
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(source, encoding.BOMOverride(transform.Nop)), MaxFileBytes+1))
	return string(text), err
}

func fileError(file, message, fix string) error {
	return diag.Problems{{File: file, Message: message, Fix: fix}}
}

// printable makes a name fit for one line of a terminal or a picture.
func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, name)
}
