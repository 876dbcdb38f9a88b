package testrun

import (
	"fmt"
	"io"
	"strings"
)

// WriteText prints each failure and then a count.
func WriteText(w io.Writer, results []Result) error {
	var out strings.Builder
	failed := 0
	for _, result := range results {
		if result.Status == Passed {
			continue
		}
		failed++
		fmt.Fprintf(&out, "FAIL %s:%d: %s\n%s\n", result.File, max(result.Line, 1), result.Name(), indent(result.Message))
		if result.Output != "" {
			fmt.Fprintf(&out, "  output:\n%s\n", indent(indent(result.Output)))
		}
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "%d passed, %d failed\n", len(results)-failed, failed)
	_, err := io.WriteString(w, out.String())
	return err
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  ")
}
