package state_test

import (
	"go/ast"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestOnlyTheOwnerWritesAField holds what the compiler cannot: the fields of these packages' types
// are exported to be read, and no other package assigns to them.
func TestOnlyTheOwnerWritesAField(t *testing.T) {
	owners := []string{"state", "membership"}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedSyntax}, "../...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load the packages: %v", err)
	}
	byOwners := 0
	for _, p := range loaded {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				for _, field := range writtenFields(node, p.TypesInfo) {
					switch owner := field.Pkg().Name(); {
					case !slices.Contains(owners, owner):
					case owner == p.Name:
						byOwners++
					default:
						t.Errorf("%s writes the field %s of package %s", p.Fset.Position(node.Pos()), field.Name(), owner)
					}
				}
			}
		}
	}
	if byOwners == 0 {
		t.Error("not even the owners' own assignments are found")
	}
}

// writtenFields lists the fields on the way to whatever a statement assigns to.
func writtenFields(node ast.Node, info *types.Info) []types.Object {
	var targets []ast.Expr
	switch statement := node.(type) {
	case *ast.AssignStmt:
		targets = slices.Clone(statement.Lhs)
	case *ast.IncDecStmt:
		targets = []ast.Expr{statement.X}
	}
	var fields []types.Object
	for i := 0; i < len(targets); i++ {
		switch e := targets[i].(type) {
		case *ast.SelectorExpr:
			if selection := info.Selections[e]; selection != nil {
				fields = append(fields, selection.Obj())
			}
			targets = append(targets, e.X)
		case *ast.IndexExpr:
			targets = append(targets, e.X)
		case *ast.StarExpr:
			targets = append(targets, e.X)
		}
	}
	return fields
}
