package limits

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"
)

func TestTheManualListsEveryLimitWithItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../docs/limits.md")
	source, unread := os.ReadFile("limits.go")
	if err != nil || unread != nil {
		t.Fatal(err, unread)
	}
	var got, want []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*)` \\| `(\\w+)` \\| .* \\| (.*) \\|$").FindAllSubmatch(manual, -1) {
		got = append(got, fmt.Sprintf("%s", row[1:]))
	}
	for l, row := range table {
		constant := regexp.MustCompile(`(\w+): +\{"` + row.name + `"`).FindSubmatch(source)[1]
		want = append(want, fmt.Sprintf("[%s %s %s]", Limit(l), constant, row.unit.format(row.fallback)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
