// Apicheck prints a Go file that compiles only against an API that holds all that some
// packages export: each constant with its value, and each variable, function, type, field
// and method with its type. .ci/api runs it in a release, and compiles its output here.
//
// The compiler is the judge because apidiff reports a type as changed when it has become
// an alias of a generic type's instance, as many of the released ones have.
package main

import (
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
)

// checks is the file in the making.
type checks struct {
	imports map[string]bool
	body    strings.Builder
}

func main() {
	c := &checks{imports: map[string]bool{}}
	for _, arg := range os.Args[1:] {
		path, exportFile, _ := strings.Cut(arg, "=")
		open := func(string) (io.ReadCloser, error) { return os.Open(exportFile) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			log.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				c.object(pkg.Scope().Lookup(name))
			}
		}
	}
	if c.body.Len() == 0 {
		log.Fatal("usage: apicheck PACKAGE=EXPORTFILE..., as go list -export gives them")
	}
	fmt.Println("package released")
	for _, path := range slices.Sorted(maps.Keys(c.imports)) {
		fmt.Printf("import %q\n", path)
	}
	fmt.Print(c.body.String())
}

func (c *checks) use(pkg *types.Package) string {
	c.imports[pkg.Path()] = true
	return pkg.Name()
}

func (c *checks) spell(t types.Type) string { return types.TypeString(t, c.use) }

// hasType requires the very type, where an assignment would also take an interface of it.
func (c *checks) hasType(expression string, t types.Type) {
	fmt.Fprintf(&c.body, "var _ *(%s) = new(%s)\n", c.spell(t), expression)
}

func (c *checks) object(object types.Object) {
	name := c.use(object.Pkg()) + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		value := object.Val().ExactString()
		if object.Val().Kind() == constant.Float { // it may be spelled as a fraction of whole numbers
			value = "1.0*" + value
		}
		// A literal may not have one constant key twice.
		fmt.Fprintf(&c.body, "var _ = map[bool]int{false: 0, %s == %s: 1} // its value has changed\n", name, value)
		c.hasType(name, types.Default(object.Type()))
	case *types.TypeName:
		c.namedType(name, object.Type())
	default:
		c.hasType(name, object.Type())
	}
}

func (c *checks) namedType(name string, t types.Type) {
	if types.Comparable(t) {
		fmt.Fprintf(&c.body, "var _ map[%s]bool\n", name)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			if field.Exported() {
				c.hasType("new("+name+")."+field.Name(), field.Type())
			}
		}
	case *types.Interface: // a new method would break users' own implementations
		fmt.Fprintf(&c.body, "var _ %s = (%s)(nil)\n", name, c.spell(underlying))
	default:
		fmt.Fprintf(&c.body, "var _ = (*%s)((*%s)(nil))\n", c.spell(underlying), name)
	}
	for receiver, t := range map[string]types.Type{"func() (_ " + name + ") { return }()": t, "new(" + name + ")": types.NewPointer(t)} {
		for method := range types.NewMethodSet(t).Methods() {
			if method.Obj().Exported() {
				c.hasType(receiver+"."+method.Obj().Name(), method.Type())
			}
		}
	}
}
