package golang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func (p *planner) nameFeatures(t *model.Table, names *tableNames, prefix string) {
	for _, n := range []string{"Feature", "FeatureSet"} {
		names.api[n] = p.choose("type", prefix+n, t.Span)
	}
	for _, n := range []string{"ParseFeature", "ParseFeatureSet", "Features"} {
		names.api[n] = p.choose("function", prefix+n, t.Span)
	}
	names.features, names.featureNumbers = make([]string, len(t.Features)), make([]int, len(t.Features))
	seen := map[string]bool{"": true} // a repeated name has its error
	for i, f := range t.Features {
		if !seen[f.Name] {
			seen[f.Name] = true
			names.lastFeature++
			names.featureNumbers[i] = names.lastFeature
			label := cmp.Or(f.Label, f.Name)
			names.features[i] = p.declare(name{
				goName: prefixed(prefix, beginWith("Feature", exported(label))), signature: names.api["Feature"],
				what: "feature", source: label, span: f.Record.Span(), part: model.FeaturePart, partName: f.Name,
			})
		}
	}
	for _, set := range t.FeatureSets {
		names.sets = append(names.sets, p.declare(name{
			goName: beginWith(prefix, exportedOr("Features", set.Name)),
			what:   "feature set", source: set.Name, span: set.Span, part: model.FeatureSetPart, partName: set.Name,
		}))
	}
}

// words is the number of words in a generated set of features.
func (names *tableNames) words() int { return names.lastFeature/64 + 1 }

// setLiteral returns some features as a Go set.
func (names *tableNames) setLiteral(features []*model.Feature) string {
	mask := make([]uint64, names.words())
	for _, f := range features {
		if n := names.featureNumbers[f.Index]; n != 0 {
			mask[n/64] |= 1 << (n % 64)
		}
	}
	text := []byte(names.api["FeatureSet"] + "{[" + strconv.Itoa(len(mask)) + "]uint64{")
	for len(mask) > 0 && mask[len(mask)-1] == 0 {
		mask = mask[:len(mask)-1]
	}
	for i, word := range mask {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendUint(append(text, "0x"...), word, 16)
	}
	return string(text) + "}}"
}

// appendSet appends a field for a set that is not empty, below a comment that spells out its mask.
func (names *tableNames) appendSet(fields []line, key string, features []*model.Feature) []line {
	const mostSpelt = 256
	features = slices.DeleteFunc(features, func(f *model.Feature) bool { return f.Name == "" })
	if len(features) == 0 {
		return fields
	}
	spelt := []string{"has"}
	for _, f := range features[:min(len(features), mostSpelt)] {
		spelt = append(spelt, f.Name)
	}
	if len(features) > mostSpelt {
		spelt = append(spelt, "and", strconv.Itoa(len(features)-mostSpelt), "more")
	}
	doc := comment("\t\t", diag.Printable(strings.Join(spelt, " ")))
	return append(fields, line{doc, key, names.setLiteral(features) + ","})
}

func (p *printer) features(t *model.Table, names *tableNames) {
	p.scope["features"], p.scope["words"] = private(names.own, "features"), strconv.Itoa(names.words())
	p.print(`
// $Feature is something that each $noun has or lacks. Its number changes
// with the table, so store its name. The zero $Feature is none.
type $Feature uint16
`)
	constants := []line{{left: p.expand("_ $Feature = iota")}}
	var parsed []named
	implies, impliedBy := make([][]string, len(t.Features)), make([][]string, len(t.Features))
	for i, f := range t.Features {
		if constant := names.features[i]; constant != "" {
			constants = append(constants, line{doc: memberDoc(constant, cmp.Or(f.Record.Doc(), f.Description)), left: constant})
			parsed = append(parsed, named{f.Name, constant})
			for _, implied := range f.NamedImplies() {
				implies[i] = append(implies[i], names.features[implied.Index])
				impliedBy[implied.Index] = append(impliedBy[implied.Index], constant)
			}
		}
	}
	p.constants("The features.", constants)
	p.printReady(featureTemplate)
	if t.HasTuneFeatures {
		p.printReady(`
// TuneFeatures returns the features that the $noun is tuned with, and all that they imply.
func (k $Kind) TuneFeatures() $FeatureSet {
	return k.row().tuning
}
`)
	}
	typ, parse := names.api["Feature"], names.api["ParseFeature"]
	p.textMethods(nameType{receiver: "f", typ: typ, parse: parse, noun: "feature", hasNone: true})
	p.parser(parse, typ, "$ParseFeature returns the feature that has exactly this name.", parsed)
	p.printReady(featureSetTemplate)
	p.printReady(gobTemplate, "v", "s", "Type", names.api["FeatureSet"])
	for i, set := range t.FeatureSets {
		p.documented(set.Doc, "$name returns the set of features with that name.",
			"func $name() $FeatureSet {\n\treturn $set\n}\n",
			"name", names.sets[i], "set", names.setLiteral(set.Features))
	}
	numbered := slices.DeleteFunc(slices.Clone(t.Features), func(f *model.Feature) bool { return f.Name == "" })
	appendList := func(fields []line, key string, list []string) []line {
		if len(list) == 0 {
			return fields
		}
		return append(fields, line{left: key, right: "[]" + names.api["Feature"] + "{" + strings.Join(list, ", ") + "},"})
	}
	elem := p.expand("struct {\nname, description string\nimplies, impliedBy []$Feature // directly\n}")
	p.array(p.scope["features"], elem, len(numbered)+1, func(i int, fields []line) (string, []line) {
		if i == 0 {
			return "", fields
		}
		f := numbered[i-1]
		fields = append(fields, line{left: "name:", right: quote(f.Name) + ","})
		if f.Description != "" {
			fields = append(fields, line{left: "description:", right: quote(f.Description) + ","})
		}
		fields = appendList(fields, "implies:", implies[f.Index])
		return names.features[f.Index], appendList(fields, "impliedBy:", impliedBy[f.Index])
	})
}
