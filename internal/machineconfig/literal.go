package machineconfig

import (
	"math"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// maxExact is the largest whole number that reaches a function unchanged: Crossplane
// sends each number of an object as a float64.
const maxExact = 1<<53 - 1

// checkLiterals refuses what would reach the config as something other than was meant.
// fromObject means that the patch was an object in the spec, and not text.
func checkLiterals(docs []*yaml.Node, fromObject bool) error {
	for _, doc := range docs {
		// In a map, Talos would take any other directive for a key.
		if key := findKey(doc, func(k, v *yaml.Node) bool { return k.Value == "$patch" && v.Value != "delete" }); key != nil {
			return errAt(key, "Talos knows no directive but $patch: delete; remove it, or delete the field in one patch and set it in the next")
		}
		if key := findKey(doc, func(_, v *yaml.Node) bool { return hasNilItem(v) }); key != nil {
			return errAt(key, "a list has an empty item, at which Talos can crash; remove it")
		}
		if !fromObject {
			continue
		}
		if key := findKey(doc, func(_, v *yaml.Node) bool {
			return isRounded(v) || slices.ContainsFunc(v.Content, isRounded) && v.Kind == yaml.SequenceNode
		}); key != nil {
			return safeError("the number in " + strconv.Quote(key.Value) + " is too large to arrive with all its digits; put it in quotes, or write the patch as a string")
		}
	}
	return nil
}

// hasNilItem reports whether a list has a null and no plain value. Talos reads a list of objects into pointers.
func hasNilItem(n *yaml.Node) bool {
	isNull := func(item *yaml.Node) bool { return item.Tag == "!!null" }
	isPlain := func(item *yaml.Node) bool { return item.Kind == yaml.ScalarNode && !isNull(item) }
	return n.Kind == yaml.SequenceNode && slices.ContainsFunc(n.Content, isNull) && !slices.ContainsFunc(n.Content, isPlain)
}

func isRounded(n *yaml.Node) bool {
	if n.Kind != yaml.ScalarNode || n.Style != 0 {
		return false
	}
	number, err := strconv.ParseFloat(n.Value, 64)
	return err == nil && math.Abs(number) > maxExact
}
