// Command bench measures "dendra tsp" on instances with known optima, and fails if it misses a goal.
//
//	bench DENDRA FOLDER
//
// Each line of FOLDER/OPTIMA.txt starts with the name of an instance in FOLDER and the length of its shortest tour.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dendra-hw/dendra/internal/apps/tsp"
)

const (
	seeds       = 10
	mostTime    = 10 * time.Second
	mostExcess  = 6.0 // per cent above the optimum
	showcase    = "dj38"
	itsExcess   = 3.0
	leastSaving = 2 // the Boltzmann machine's state changes over the spiking network's
)

func main() {
	if log.SetFlags(0); len(os.Args) != 3 {
		log.Fatal("usage: bench DENDRA FOLDER")
	}
	dendra, folder := os.Args[1], os.Args[2]
	optima, err := os.ReadFile(filepath.Join(folder, "OPTIMA.txt"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| Instance | Cities | Optimum | Median above it | Worst | Optimal runs | Longest run | Its CPU time |\n|---|---|---|---|---|---|---|---|")
	var misses []error
	for row := range strings.Lines(string(optima)) {
		var name string
		var optimum float64
		if _, err := fmt.Sscan(row, &name, &optimum); err != nil {
			log.Fatalf("OPTIMA.txt: %q: %v", row, err)
		}
		if err := measure(dendra, filepath.Join(folder, name+".tsp"), optimum); err != nil {
			misses = append(misses, fmt.Errorf("%s: %w", name, err))
		}
	}
	if err := errors.Join(append(misses, race(dendra, filepath.Join(folder, showcase+".tsp")))...); err != nil {
		log.Fatal(err)
	}
}

// ask runs dendra and decodes its answer.
func ask[T any](dendra string, args ...string) (answer T, wall, cpu time.Duration, err error) {
	cmd := exec.Command(dendra, append(args, "--json")...)
	cmd.Stderr = os.Stderr
	began := time.Now()
	text, err := cmd.Output()
	if wall = time.Since(began); err == nil {
		cpu, err = cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), json.Unmarshal(text, &answer)
	}
	return answer, wall, cpu, err
}

type tour struct {
	Tour   []int
	Length float64
}

func (t tour) check(in *tsp.Instance) error {
	var order []int
	for _, number := range t.Tour {
		city := slices.IndexFunc(in.Cities, func(c tsp.City) bool { return c.Number == number })
		if city < 0 || slices.Contains(order, city) {
			break
		}
		order = append(order, city)
	}
	if len(t.Tour) != len(in.Cities) || len(order) != len(in.Cities) || in.Length(order) != t.Length {
		return fmt.Errorf("%v is no tour of length %v", t.Tour, t.Length)
	}
	return nil
}

func measure(dendra, path string, optimum float64) error {
	in, err := tsp.Load(path)
	if err != nil {
		return err
	}
	var excesses []float64
	var longest, itsCPU time.Duration
	optimal := 0
	for seed := range seeds {
		found, wall, cpu, err := ask[tour](dendra, "tsp", path, "--seed", fmt.Sprint(seed+1))
		if err := cmp.Or(err, found.check(in)); err != nil {
			return err
		}
		if excesses = append(excesses, 100*(found.Length/optimum-1)); found.Length == optimum {
			optimal++
		}
		if wall > longest {
			longest, itsCPU = wall, cpu
		}
	}
	slices.Sort(excesses)
	median, goal := (excesses[seeds/2-1]+excesses[seeds/2])/2, mostExcess
	name := strings.TrimSuffix(filepath.Base(path), ".tsp")
	fmt.Printf("| %s | %d | %.0f | %.1f%% | %.1f%% | %d | %.1f s | %.1f s |\n",
		name, len(in.Cities), optimum, median, excesses[seeds-1], optimal, longest.Seconds(), itsCPU.Seconds())
	if name == showcase {
		goal = itsExcess
	}
	if median > goal || longest > mostTime {
		return fmt.Errorf("missed the goal of %g%% in %v", goal, mostTime)
	}
	return nil
}

func race(dendra, path string) error {
	type contender struct {
		Medians []int `json:"median_state_changes"`
	}
	type report struct {
		Figures struct {
			Targets            []float64
			Spiking, Boltzmann contender
		}
	}
	answer, _, _, err := ask[report](dendra, "experiment", "tsp", path)
	if err != nil {
		return err
	}
	f := answer.Figures
	fmt.Printf("\nState changes to reach %v on %s: spiking network %v, Boltzmann machine %v\n", f.Targets, showcase, f.Spiking.Medians, f.Boltzmann.Medians)
	if !slices.Equal(f.Targets, []float64{10_000, 8500}) {
		return errors.New("those are not the published targets")
	}
	for i, changes := range f.Spiking.Medians {
		if changes == 0 || leastSaving*changes > f.Boltzmann.Medians[i] {
			return errors.New("the spiking network is not shown to need at most half the state changes")
		}
	}
	return nil
}
