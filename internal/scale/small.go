//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// smallJobs has a command on each line of its comment, and their files. After a # stands why a job is not small,
// though its files are.
//
//go:embed small.txtar
var smallJobs []byte

// smallJobs times every command that needs no outside tool. Later ones read what earlier ones write.
func (l *lab) smallJobs() error {
	const goalSeconds = 0.05
	archive := txtar.Parse(smallJobs)
	if err := txtar.Write(archive, l.dir); err != nil {
		return err
	}
	fmt.Println("| Command | ms | CPU ms |\n|---|--:|--:|")
	for line := range strings.SplitSeq(strings.TrimSpace(string(archive.Comment)), "\n") {
		if !l.chosen.MatchString(line) {
			continue
		}
		line, why, isLarge := strings.Cut(line, " # ")
		if isLarge {
			why = ", which " + why + " (no goal)"
		}
		u, err := l.median(5, line)
		if err != nil {
			return err
		}
		fmt.Printf("| `%s`%s | %.0f%s | %.0f |\n", line, why, 1000*u.seconds, l.mark(isLarge || u.seconds <= goalSeconds), 1000*u.cpuSeconds)
	}
	return nil
}
