package main

import (
	"os"
	"runtime/debug"
)

// tuneCollector lets the heap grow less between collections than Go would. A large network is a few huge arrays without
// pointers: they cost the collector nothing to mark, but doubling them costs gigabytes.
// The ballast, which the caller keeps alive, is never touched and so takes no memory. It spaces out the collections of a small heap.
func tuneCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	debug.SetGCPercent(30)
	return make([]byte, 64<<20)
}
