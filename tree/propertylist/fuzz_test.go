package propertylist_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/propscript/propscript/limits"
	"github.com/propscript/propscript/tree/propertylist"
)

func FuzzReadAndWrite(f *testing.F) {
	for _, text := range []string{
		list(`<a type="double">1.5</a><a n="4" type="bool">TRUE</a><b type="vec4d">1 2</b><c type="long">0x1F</c>`),
		list(`<a alias="/b/c"/><b unit="m &amp; s" archive="y" write="n"><c type="float">nan</c></b><b n="0">again</b>`),
		list(`<a include="b.xml" omit-node="y"><x n="-1">1</x></a><y alias="../x"/><_attr_><z>1</z></_attr_>`),
		list("<a type='string'> x\r\n<!-- c --><![CDATA[<&]]>&#13;<?pi x?></a><a n='0'><b read='n'/></a>"),
		`<?xml version="1.0" encoding="ISO-8859-1"?>` + list("<a>\xe9</a>"),
		`<!DOCTYPE a [<!ENTITY e "<b>&f;</b>"><!ENTITY f "&#49;"><!ENTITY x SYSTEM "x">]>` + list(`<a c="&f;">&e;&x;</a>`),
		`<PropertyList include="a.xml"/>`, "\xff\xfe<\x00a\x00/\x00>\x00", "\xef\xbb\xbf" + list(""),
	} {
		f.Add(text, list(`<x type="int">2</x><x>3</x>`))
	}
	f.Fuzz(func(t *testing.T, text, included string) {
		root, _, err := loadWithin(limits.Set{limits.XMLSize: 1 << 16}, map[string]string{"a.xml": text, "data/b.xml": included})
		if err != nil {
			if fault, ok := errors.AsType[*propertylist.Error](err); len(text) <= 1<<16 && (!ok || fault.Line < 1) {
				t.Fatalf("the fault has no place: %v", err)
			}
			return
		}
		var written bytes.Buffer
		if err := propertylist.Write(&written, root); err != nil {
			for n := range root.Descendants() {
				if target := n.AliasTarget(); target != nil && (target.Removed() || root.Find(target.String()) != target) {
					return // omit-node has taken the target away, or no path can name it.
				}
			}
			t.Fatal(err)
		}
		reread, _, err := loadWithin(limits.Set{limits.XMLDepth: 5000}, map[string]string{"a.xml": written.String()})
		if diff := cmp.Diff(facts(root, map[string]string{}), facts(reread, map[string]string{})); err != nil || diff != "" {
			t.Fatalf("%v\n%s\n%s", err, diff, &written)
		}
	})
}
