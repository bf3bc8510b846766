package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/rtl"
)

// hardwareFlags choose between a fabric and a core, and give the core its shape.
type hardwareFlags struct{ kind, existing, headroom, size string }

var hardwareFlagNames = []string{"target", "core", "headroom", "size"}

func (f *hardwareFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.kind, "target", "", "the `HARDWARE`: fabric or core (default: fabric, unless the network learns)")
	flags.StringVar(&f.existing, "core", "", "map onto the existing core at `PLACE` (a folder from rtl or synth, a design file, or a board's port)")
	flags.StringVar(&f.headroom, "headroom", "", "make the core's capacities larger by a `SHARE`, such as 50%")
	flags.StringVar(&f.size, "size", "", "set some of the core's parameters, which compile lists: `NAME=N,...`")
}

// target returns what the flags ask for.
func (f *hardwareFlags) target(cmd *cobra.Command, opt wholeFlag) (t compiler.Target, err error) {
	t = compiler.Target{Hardware: compiler.Hardware(strings.ToLower(f.kind)), Level: compiler.Level(opt.or(uint64(compiler.Optimised)))}
	switch shapes := f.existing != "" || f.headroom != "" || f.size != ""; {
	case t.Hardware != compiler.Suitable && t.Hardware != compiler.Fabric && t.Hardware != compiler.Core:
		return t, fmt.Errorf("--target: there is no target %q: choose fabric or core", f.kind)
	case shapes && t.Hardware == compiler.Fabric:
		return t, errors.New("--core, --headroom and --size are for --target core")
	case f.existing != "" && (f.headroom != "" || f.size != ""):
		return t, errors.New("--core names a core that is built, so --headroom and --size cannot change it")
	case shapes:
		t.Hardware = compiler.Core
	}
	if t.Hardware == compiler.Core && opt.value != nil {
		return t, errors.New("--opt is for --target fabric")
	}
	if t.Headroom, err = parseHeadroom(f.headroom); err != nil {
		return t, err
	}
	if t.Parameters, err = parseSize(f.size); err != nil || f.existing == "" {
		return t, err
	}
	built, err := existingCore(cmd, f.existing)
	if err != nil {
		return t, fmt.Errorf("--core: %w", err)
	}
	t.Existing = &built.Shape
	return t, spare(cmd, "core", f.existing, filepath.Join(f.existing, rtl.PortsFile))
}

// words returns the flags as they would be typed.
func (f *hardwareFlags) words() (words []string) {
	for i, value := range []string{f.kind, f.existing, f.headroom, f.size} {
		if value != "" {
			words = append(words, "--"+hardwareFlagNames[i], value)
		}
	}
	return words
}

func parseHeadroom(text string) (float64, error) {
	const most = 1e6
	number, hasUnit := strings.CutSuffix(strings.TrimSpace(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if text != "" && (!hasUnit || err != nil || math.IsNaN(percent) || percent < 0 || percent > most) {
		return 0, fmt.Errorf("--headroom: %q is no share from 0%% to %d%%: write it as in 50%%", text, int(most))
	}
	return percent / 100, nil
}

func parseSize(text string) (parameters []core.Parameter, _ error) {
	seen := map[string]bool{}
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		name, number, _ := strings.Cut(item, "=")
		name = strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(name), "-", "_"))
		value, err := strconv.ParseUint(strings.TrimSpace(number), 10, 32)
		if err != nil || value > core.MaxDepth {
			return nil, fmt.Errorf("--size: %q is not NAME=N with N from 0 to %d", item, core.MaxDepth)
		} else if seen[name] {
			return nil, fmt.Errorf("--size: %s is given twice", name)
		}
		seen[name], parameters = true, append(parameters, core.Parameter{Name: name, Value: int32(value)})
	}
	return parameters, nil
}

// sizeText is the reverse of parseSize.
func sizeText(shape core.Shape) string {
	var items []string
	for _, p := range shape.Parameters {
		items = append(items, fmt.Sprint(p.Name, "=", p.Value))
	}
	return strings.Join(items, ",")
}

var windowsPort = regexp.MustCompile(`(?i)^COM\d+$`)

// existingCore reads a core's description from a board, a folder or a file. A design file has only its shape.
func existingCore(cmd *cobra.Command, place string) (*rtl.Core, error) {
	info, err := os.Stat(place)
	switch {
	case err == nil && info.Mode()&fs.ModeCharDevice != 0 || err != nil && windowsPort.MatchString(place):
		held, err := boardAt(cmd, place).Core(cmd.Context())
		if err != nil {
			return nil, err
		}
		return held.Core, nil
	case err != nil:
		return nil, fmt.Errorf("there is no folder, file or port %q", place)
	case info.IsDir():
		return coreInFolder(place)
	case filepath.Base(place) == rtl.PortsFile:
		return coreInFolder(filepath.Dir(place))
	}
	data, err := infile.Text.ReadFile(place)
	if err == nil && !container.Holds(data) {
		err = errors.New(`it is no design file: "dendra compile --target core" writes one`)
	}
	var design *compiler.Compiled
	if err == nil {
		design, err = compiler.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	} else if design.Image == nil {
		return nil, fmt.Errorf("%s holds a fabric, not a core", place)
	}
	return &rtl.Core{Shape: design.Image.Shape}, nil
}

func coreInFolder(dir string) (*rtl.Core, error) {
	ports, err := rtl.ReadPorts(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s has no %s: name a folder that "dendra rtl" or "dendra synth" wrote`, dir, rtl.PortsFile)
	} else if err == nil && ports.Core == nil {
		return nil, fmt.Errorf("%s holds a fabric, not a core", dir)
	}
	return ports.Core, err
}

// needFabric refuses a core on behalf of what works only on a fabric.
func needFabric(what string, network loaded) error {
	switch {
	case network.Image == nil:
		return nil
	case network.Network.Learns():
		return fmt.Errorf("%s needs a fabric, and a network that learns has none", what)
	}
	return fmt.Errorf("%s needs a fabric, and the network is compiled for a core", what)
}
