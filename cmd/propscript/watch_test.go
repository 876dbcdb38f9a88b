package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatchWaitsForAScriptThatLoadsAndThenReloadsIt(t *testing.T) {
	file := filepath.Join(t.TempDir(), "s.lua")
	save := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("if")
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	output, writer := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, []string{"run", "--watch", file}, writer, writer)
		writer.Close()
	}()
	lines := bufio.NewScanner(output)
	await := func(text string) {
		t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the run ended without %q", text)
	}
	await("not started: waiting for a save")
	save(`setprop("/kept", 7) settimer(function() print("first") end, 0)`)
	await("first")
	save(`print("second", getprop("/kept"))`)
	await("second\t7")
	await("reloaded " + file)
	if interrupt(); <-status != exitFine {
		t.Error("the exit status is not 0")
	}
}
