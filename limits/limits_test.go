package limits_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/propscript/propscript/limits"
)

func Example() {
	set, _ := limits.Parse("xml-size=1.5 GiB", "Callback-Time=250ms", "nodes=1e7")
	fmt.Println(set.Of(limits.Nodes), set.Of(limits.PathDepth))
	fmt.Println(set.Exceeded(limits.XMLSize, "the file is larger than %s"))
	fmt.Println(set.Exceeded(limits.CallbackTime, "it ran for %s"))
	// Output:
	// 10000000 256
	// the file is larger than 1536 MiB (--limit xml-size)
	// it ran for 250ms (--limit callback-time)
}

func TestABadSettingSaysWhatIsWanted(t *testing.T) {
	for setting, want := range map[string]string{
		"nodse=1":          "did you mean nodes?",
		"nodes":            "want a value such as 5000000",
		"nodes=1MiB":       "want a value such as 5000000",
		"nodes=1.5":        "want a value such as 5000000",
		"memory=2GB":       "want a value such as 2GiB",
		"memory=NaN":       "want a value such as 2GiB",
		"load-time=5":      "want a value such as 1m0s",
		"timers=0":         "want more than 0",
		"xml-depth=100000": "want at most 5000",
	} {
		if _, err := limits.Parse(setting); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}
