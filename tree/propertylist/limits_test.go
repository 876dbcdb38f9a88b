package propertylist_test

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/propscript/propscript/limits"
	"github.com/propscript/propscript/tree"
	"github.com/propscript/propscript/tree/propertylist"
)

func wantLimit(t *testing.T, err error, want limits.Limit) {
	t.Helper()
	if exceeded, ok := errors.AsType[*limits.Error](err); !ok || exceeded.Limit != want {
		t.Errorf("got %v, want the limit %s", err, want)
	}
}

func TestEachLimitAdmitsItsValueAndNoMore(t *testing.T) {
	files := map[string]string{"a.xml": list(`<a include="b.xml"/>`), "b.xml": list(`<b include="c.xml"/>`), "c.xml": list("<c/>")}
	size := len(files["a.xml"] + files["b.xml"] + files["c.xml"])
	for limit, needed := range (limits.Set{limits.XMLSize: int64(size), limits.XMLDepth: 3, limits.IncludeDepth: 2}) {
		if root, _, err := loadWithin(limits.Set{limit: needed}, files); err != nil || root.Find("a/b/c") == nil {
			t.Errorf("%s=%d: %v", limit, needed, err)
		}
		_, _, err := loadWithin(limits.Set{limit: needed - 1}, files)
		wantLimit(t, err, limit)
	}
}

func TestAFileThatIsTooLargeHasNoStandIn(t *testing.T) {
	_, _, err := loadWithin(limits.Set{limits.XMLSize: 200}, map[string]string{
		"a.xml": list(`<a include="b.xml"/>`), "b.xml": list(strings.Repeat(" ", 200)), "data/b.xml": list(""),
	})
	wantLimit(t, err, limits.XMLSize)
}

func TestBombsAreRefusedBeforeTheyFillTheTree(t *testing.T) {
	includes := map[string]string{"a.xml": list(`<a include="0.xml"/>`), "30.xml": list("<leaf/>")}
	entities := `<!DOCTYPE a [<!ENTITY e30 "<leaf/>">`
	for i := range 30 {
		includes[fmt.Sprint(i, ".xml")] = list(strings.Repeat(fmt.Sprintf(`<a include="%d.xml"/>`, i+1), 10))
		entities += fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i+1), 10))
	}
	for _, files := range []map[string]string{includes, {"a.xml": entities + "]>" + list("<a>&e0;</a>")}} {
		root, _, err := load(files)
		wantLimit(t, err, limits.XMLSize)
		if count := len(slices.Collect(root.Descendants())); count > 20_000 {
			t.Errorf("%d nodes were made", count)
		}
	}
}

func TestOneLongEntityUsedOftenIsNeverExpandedWhole(t *testing.T) {
	doctype, uses := `<!DOCTYPE a [<!ENTITY e "`+strings.Repeat("x", 50_000)+`">]>`, strings.Repeat("&e;", 5000)
	for _, element := range []string{"<a>" + uses + "</a>", `<a b="` + uses + `"/>`} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := loadWithin(limits.Set{limits.XMLSize: 1 << 20}, map[string]string{"a.xml": doctype + list(element)})
		runtime.ReadMemStats(&after)
		if wantLimit(t, err, limits.XMLSize); after.TotalAlloc-before.TotalAlloc > 50<<20 {
			t.Errorf("%d bytes were allocated", after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestAnAliasCannotMakeAnEndlessBranch(t *testing.T) {
	_, _, err := load(map[string]string{"a.xml": list(`<a alias="` + strings.Repeat("/b", 257) + `"/>`)})
	wantLimit(t, err, limits.PathDepth)
}

func TestAFileMayBeIncludedManyTimes(t *testing.T) {
	root, _, err := load(map[string]string{
		"a.xml": list(strings.Repeat(`<a include="b.xml"/>`, 500)),
		"b.xml": list(`<!-- <c include="a.xml"/> --><b>` + strings.Repeat("x", 1000) + "</b>"),
	})
	if err != nil || len(root.Find("a[499]/b").Text()) != 1000 {
		t.Error(err)
	}
}

func TestWorkThatSizeDoesNotShowIsLimitedToo(t *testing.T) {
	bounds := limits.Set{limits.XMLSize: 1 << 20}
	_, _, err := loadWithin(bounds, map[string]string{
		"a.xml": list(strings.Repeat(`<a omit-node="y">`, 200) + strings.Repeat("<b/>", 1000) + strings.Repeat("</a>", 200)),
	})
	wantLimit(t, err, limits.XMLSize)

	// With links, every name may be the same file.
	same := fstest.MapFS{"x": {Data: []byte(list(`<a include="l/x"/><a include="r/x"/>`))}, "end": {Data: []byte(list(""))}}
	err = propertylist.Reader{Limits: bounds, Open: func(name string) (fs.File, error) {
		if len(name) > 60 {
			return same.Open("end")
		}
		return same.Open("x")
	}}.Load(tree.New(), "x")
	if wantLimit(t, err, limits.XMLSize); !strings.Contains(err.Error(), "more includes") {
		t.Error(err)
	}
}

func TestAChainOfAliasesIsLimitedFromEitherEnd(t *testing.T) {
	links := []string{`<a alias="/b"/>`, `<b alias="/c"/>`, `<c alias="/d"/>`}
	for _, order := range [][3]int{{0, 1, 2}, {2, 1, 0}, {0, 2, 1}} {
		files := map[string]string{"a.xml": list(links[order[0]] + links[order[1]] + links[order[2]] + "<d>1</d>")}
		if root, _, err := loadWithin(limits.Set{limits.XMLDepth: 3}, files); err != nil || root.Find("a").Text() != "1" {
			t.Error(order, err)
		}
		_, _, err := loadWithin(limits.Set{limits.XMLDepth: 2}, files)
		wantLimit(t, err, limits.XMLDepth)
	}
}

func TestWarningsAreCutShort(t *testing.T) {
	_, warnings, err := load(map[string]string{"a.xml": list(strings.Repeat(`<a type="int">x</a>`, 2000))})
	if err != nil || len(warnings) != 1001 || warnings[1000] != "a.xml:1: the warnings after the first 1000 are left out" {
		t.Error(err, len(warnings))
	}
}
