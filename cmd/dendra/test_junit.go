package main

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/jstemmer/go-junit-report/v2/junit"
)

func writeJUnit(out io.Writer, results []*result) error {
	suite := junit.Testsuite{Name: "dendra"}
	var seconds float64
	for _, r := range results {
		seconds += r.Seconds
		c := junit.Testcase{Classname: r.Backend, Name: r.Vector, Time: fmt.Sprintf("%.3f", r.Seconds)}
		detail := &junit.Result{Message: r.Message, Data: strings.Map(printable, r.String())}
		if r.exit == exitDifference {
			c.Failure = detail
		} else if r.exit != exitOK {
			c.Error = detail
		}
		suite.AddTestcase(c)
	}
	suite.Time = fmt.Sprintf("%.3f", seconds)
	var suites junit.Testsuites
	suites.AddSuite(suite)
	if _, err := io.WriteString(out, xml.Header); err != nil {
		return err
	}
	return suites.WriteXML(out)
}

// printable drops what a design may print and XML cannot hold.
func printable(r rune) rune {
	if r != '\n' && !unicode.IsPrint(r) {
		return ' '
	}
	return r
}
