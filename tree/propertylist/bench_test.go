package propertylist_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/propscript/propscript/tree"
	"github.com/propscript/propscript/tree/propertylist"
)

func BenchmarkParse(b *testing.B) {
	const tank = `
  <tank>
    <!-- Usable fuel only. -->
    <name type="string">Left wing</name>
    <capacity-gal_us type="double" archive="y">28.5</capacity-gal_us>
    <selected type="bool">true</selected>
    <feed><priority>1</priority></feed>
  </tank>`
	for _, count := range []int{5_000, 50_000} {
		text := []byte(list(strings.Repeat(tank, count)))
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if err := (propertylist.Reader{}).Parse(tree.New(), "a.xml", text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
