package sim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/rtl"
)

// SourceOptions describe a user's own Verilog or gate netlist. What they leave out comes from its folder.
type SourceOptions struct {
	Dir      string
	Top      string        // else from ports.json, or the one module that no other uses
	Files    []string      // else from files.f, or all Verilog in the folder
	Models   []string      // further files, such as the models of a netlist's cells
	Defines  []string      // NAME or NAME=VALUE
	Latency  *int          // else from ports.json, or 0
	Patience time.Duration // a design that takes longer for a few hundred clocks hangs; 0 for no limit
}

// A Source is a user's own design with the fabric's ports. The caller closes it.
type Source struct {
	SourceOptions
	declared         *rtl.Ports // ports.json, if there is one
	includes         []string
	hasPotentials    bool
	hasPlateaus      bool
	hasSeedPort      bool
	hasSeedParameter bool
	builds           scratchBuilds
}

// OpenSource finds the files and the top of a user's design.
func OpenSource(options SourceOptions) (_ *Source, err error) {
	s := &Source{SourceOptions: options}
	if s.Dir, err = filepath.Abs(s.Dir); err != nil {
		return nil, err
	}
	s.includes = []string{s.Dir}
	if err := s.readPorts(); err != nil {
		return nil, err
	}
	if err := s.findFiles(); err != nil {
		return nil, err
	}
	return s, s.findTop()
}

// Close removes the design's builds.
func (s *Source) Close() error { return s.builds.remove() }

// HoldsCore reports whether the design is a programmable core, as its ports.json says.
func (s *Source) HoldsCore() bool { return s.declared != nil && s.declared.Core != nil }

func (s *Source) readPorts() error {
	ports, err := rtl.ReadPorts(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if ports.Core != nil {
		ports.Top = ports.Interface
	}
	s.declared, s.Top, s.Latency = &ports, cmp.Or(s.Top, ports.Top), cmp.Or(s.Latency, &ports.Latency)
	return nil
}

func (s *Source) findFiles() error {
	s.Files, s.Models = slices.Clone(s.Files), slices.Clone(s.Models)
	if len(s.Files) == 0 {
		list, err := infile.Text.ReadFile(filepath.Join(s.Dir, rtl.FileList))
		if errors.Is(err, fs.ErrNotExist) {
			err = s.listFolder()
		} else if err == nil {
			err = s.parseFileList(string(list))
		}
		if err != nil {
			return err
		}
	}
	if len(s.Files) == 0 {
		return fmt.Errorf("%s holds no Verilog files", s.Dir)
	}
	for _, paths := range [][]string{s.Files, s.Models} {
		for i, path := range paths {
			if _, err := os.Stat(path); err != nil {
				return err
			}
			paths[i], _ = filepath.Abs(path) // it worked for the folder
		}
	}
	return nil
}

func (s *Source) listFolder() error {
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if name := entry.Name(); (filepath.Ext(name) == ".v" || filepath.Ext(name) == ".sv") && !strings.HasSuffix(name, rtl.BenchSuffix) {
			s.Files = append(s.Files, filepath.Join(s.Dir, name))
		}
	}
	return err
}

var listComment = regexp.MustCompile(`(^|\s)(//|#).*`)

// parseFileList reads a simulator's command file.
func (s *Source) parseFileList(list string) error {
	for number, line := range strings.Split(strings.TrimPrefix(list, "\ufeff"), "\n") {
		line = os.ExpandEnv(strings.TrimSpace(listComment.ReplaceAllString(line, "")))
		words := strings.Fields(line)
		if _, err := os.Stat(s.inFolder(line)); err == nil && len(words) > 1 { // Icarus allows spaces in a name
			words = []string{line}
		}
		if unknown := s.takeListed(words); unknown != "" {
			return fmt.Errorf("%s:%d: only files, -v, +incdir+ and +define+ can stand here, not %q",
				filepath.Join(s.Dir, rtl.FileList), number+1, unknown)
		}
	}
	return nil
}

// takeListed takes the words of one line, up to the first that it does not know.
func (s *Source) takeListed(words []string) (unknown string) {
	for ; len(words) > 0; words = words[1:] {
		values := strings.FieldsFunc(words[0], func(r rune) bool { return r == '+' })
		switch word := words[0]; {
		case strings.HasPrefix(word, "+incdir+"):
			for _, dir := range values[1:] {
				s.includes = append(s.includes, s.inFolder(dir))
			}
		case strings.HasPrefix(word, "+define+"):
			s.Defines = slices.Concat(values[1:], s.Defines) // a flag's come last, and win
		case word == "-v" && len(words) > 1:
			words = words[1:]
			s.Models = append(s.Models, s.inFolder(words[0]))
		case word[0] == '-' || word[0] == '+':
			return word
		default:
			s.Files = append(s.Files, s.inFolder(word))
		}
	}
	return ""
}

func (s *Source) inFolder(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}

var (
	notCode       = regexp.MustCompile(`"(\\.|[^"\\\n])*"|//.*|(?s:/\*.*?\*/)`)
	moduleText    = regexp.MustCompile(`(?s)\bmodule\s+([A-Za-z_][\w$]*)(.*?)\bendmodule\b`)
	identifier    = regexp.MustCompile(`[A-Za-z_][\w$]*`)
	plateauPort   = regexp.MustCompile(`\boutput\b[^;]*\bplateau_o\b`)
	potentialPort = regexp.MustCompile(`\boutput\b[^;]*\bpotential_o\b`)
	seedPort      = regexp.MustCompile(`\binput\b[^;]*\bseed_i\b`)
	seedParameter = regexp.MustCompile(`\bparameter\b[^;]*\bSEED\s*=`)
)

// modulesIn returns the code of each module in a file, by name.
func modulesIn(text []byte) map[string]string {
	modules := map[string]string{}
	for _, match := range moduleText.FindAllSubmatch(notCode.ReplaceAll(text, []byte(" ")), -1) {
		modules[string(match[1])] = string(match[2])
	}
	return modules
}

// findTop settles the top module, and sees which of the optional ports it has.
func (s *Source) findTop() error {
	modules := map[string]string{}
	for _, path := range s.Files {
		text, err := infile.Text.ReadFile(path)
		if err != nil {
			return err
		}
		maps.Copy(modules, modulesIn(text))
	}
	if s.Top == "" {
		unused := maps.Clone(modules)
		for name, text := range modules {
			for _, word := range identifier.FindAllString(text, -1) {
				if word != name {
					delete(unused, word)
				}
			}
		}
		tops := slices.Sorted(maps.Keys(unused))
		if len(tops) != 1 {
			return fmt.Errorf("cannot tell the top module of %s among %q: name it", s.Dir, tops)
		}
		s.Top = tops[0]
	}
	text, found := modules[s.Top]
	if !found {
		return fmt.Errorf("the files of %s have no module %q: name the top, or add its file", s.Dir, s.Top)
	}
	s.hasPlateaus, s.hasPotentials = plateauPort.MatchString(text), potentialPort.MatchString(text)
	s.hasSeedPort, s.hasSeedParameter = seedPort.MatchString(text), seedParameter.MatchString(text)
	return nil
}

// portsFor returns the design's ports as they are to be for a network, which ports.json must not contradict.
func (s *Source) portsFor(network *model.Flat) (rtl.Ports, error) {
	p := rtl.Ports{
		Top: s.Top, Latency: *cmp.Or(s.Latency, new(0)), Inputs: network.Inputs, Outputs: network.OutputNames(),
		SeedPort: s.hasSeedPort,
	}
	declared := cmp.Or(s.declared, &p)
	if s.hasPlateaus && len(declared.Plateaus) > 0 {
		p.Plateaus = network.SegmentNames()
	}
	if s.hasPotentials && len(declared.Potentials) > 0 {
		p.Potentials = network.MembraneNames()
	}
	for _, names := range [][2][]string{
		{declared.Inputs, p.Inputs}, {declared.Outputs, p.Outputs}, {declared.Plateaus, p.Plateaus}, {declared.Potentials, p.Potentials},
	} {
		if names[0] != nil && names[1] != nil && !slices.Equal(names[0], names[1]) {
			return p, fmt.Errorf("%s names other bits than the network has: it is for another network, or stale",
				filepath.Join(s.Dir, rtl.PortsFile))
		}
	}
	return p, nil
}
