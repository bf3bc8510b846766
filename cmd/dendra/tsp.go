package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/tsp"
	"github.com/dendra-hw/dendra/sim"
)

type tspCommand struct {
	stochasticFlags
	plot string
}

// A tourReport is what the command found.
type tourReport struct {
	Name    string   `json:"name"`
	Tour    []int    `json:"tour"` // the file's city numbers, without the return to the first
	Names   []string `json:"names,omitempty"`
	Length  float64  `json:"length"`
	Unit    string   `json:"unit,omitempty"`
	FoundAt int64    `json:"found_at_tick"`
	Ticks   int64    `json:"ticks"`
	Seed    uint64   `json:"seed"`
	Backend string   `json:"backend"`
	Network tsp.Plan `json:"network"`
}

func newTSP() *cobra.Command {
	var c tspCommand
	cmd := &cobra.Command{
		Use:   "tsp FILE",
		Short: "Find a short tour through cities with a network of sampling neurons",
		Long: fmt.Sprintf(`Builds a network of sampling neurons for a travelling salesman problem, anneals it, and prints the shortest tour
that it visits. That need not be the shortest there is: more --ticks or another --seed may find a better one.

FILE is a TSPLIB file, or a CSV of points with the columns x and y, or lat and lon; "-" is standard input.
It may have %d to %d cities.`, tsp.MinCities, tsp.MaxCities),
		Example: "  dendra tsp berlin52.tsp --plot tour.svg\n  dendra tsp stops.csv --json --seed 2\n  dendra tsp six.csv --on icarus --save ring.yaml",
		Args:    arguments(1, 1),
		RunE:    c.run,
	}
	c.register(cmd, "it grows with the number of cities")
	cmd.Flags().StringVarP(&c.plot, "plot", "o", "", "draw the tour in `FILE`, .svg or .png")
	return cmd
}

func (c *tspCommand) run(cmd *cobra.Command, args []string) error {
	run, err := c.start(cmd, args)
	if err != nil {
		return err
	}
	defer run.discard()
	draw, err := run.picture(c.plot)
	if err != nil {
		return err
	}
	instance, err := readInstance(cmd, args[0])
	if err != nil {
		return err
	}
	ticks := cmp.Or(run.ticks, instance.DefaultTicks())
	if _, isFast := run.backend.(sim.Emulator); !isFast && run.ticks == 0 {
		cmd.PrintErrf("running %s on %s: --ticks makes the run shorter\n", count(ticks, "tick"), run.backend.Name())
	}
	solution, err := tsp.Solve(cmd.Context(), instance, tsp.Run{Backend: run.backend, Ticks: ticks, Seed: run.seed})
	if errors.Is(err, tsp.ErrNoTour) {
		return fmt.Errorf("%w: give it more with --ticks (the default here is %d)", err, instance.DefaultTicks())
	} else if err != nil {
		return err
	}
	if solution.Strict {
		cmd.PrintErrln("detours through other cities are so much shorter than direct ways that the usual network visited no tour: a stricter one ran")
	}
	if err := cmp.Or(draw(solution.Plot), run.save(solution.Network())); err != nil {
		return err
	}
	report := reportTour(instance, solution)
	if c.json {
		return cmp.Or(run.commit(), writeJSON(run.reportTo(cmd), report))
	}
	return cmp.Or(run.commit(), report.print(run.reportTo(cmd), instance.Format(report.Length)))
}

func readInstance(cmd *cobra.Command, path string) (instance *tsp.Instance, err error) {
	if path == "-" {
		instance, err = tsp.Read(cmd.InOrStdin(), "standard input")
	} else {
		instance, err = tsp.Load(path)
	}
	if err != nil {
		return nil, err
	}
	for _, note := range instance.Notes {
		cmd.PrintErrln(note)
	}
	return instance, nil
}

func reportTour(instance *tsp.Instance, s *tsp.Solution) tourReport {
	r := tourReport{
		Name: instance.Name, Length: s.Best().Length, Unit: instance.Unit, FoundAt: s.Best().Tick,
		Ticks: s.Ticks, Seed: s.Seed, Backend: s.Backend.Name(), Network: s.Plan,
	}
	named := slices.ContainsFunc(instance.Cities, func(c tsp.City) bool { return c.Name != "" })
	for _, city := range s.Tour {
		if r.Tour = append(r.Tour, instance.Cities[city].Number); named {
			r.Names = append(r.Names, instance.Cities[city].Name)
		}
	}
	return r
}

func (r tourReport) print(w io.Writer, length string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d cities, %d steps, %d neurons\n", r.Name, len(r.Tour), r.Network.Steps, len(r.Tour)*r.Network.Steps)
	fmt.Fprintf(&text, "length %s, first visited at tick %d of %d\n", length, r.FoundAt, r.Ticks)
	fmt.Fprintln(&text, "tour", strings.Trim(fmt.Sprint(r.Tour), "[]"))
	for i, name := range r.Names {
		fmt.Fprintf(&text, "%6d  %s\n", r.Tour[i], name)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
