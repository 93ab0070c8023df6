//! An outline, a symbol, a block and a new error in each language.

#![allow(clippy::unwrap_used)]

mod support;

use hashline_core::syntax::Obstacle::{NoBlock, SharesLine};
use support::file;

#[test]
fn typescript() {
    let mut ts = file(
        "cart.ts",
        "import { a } from 'a'

/** A cart. */
@Injectable({
  scope: 'root',
})
export class Cart<T> {
  private items: T[] = []
  /** The sum. */
  @memo()
  total(): number {
    const add = (a, b) => a + b
    return this.items.reduce(add)
  }

  // Bound.
  clear = () => {}
}
export const make = async () => {
  return new Cart()
}
export interface Shop {
  name: string;
  open(): void
}
type Id = string
enum Kind {
  A,
  B = 2,
}
namespace Util {
  export function id() {}
}
export const LIMIT = 3
",
    );
    assert_eq!(
        ts.outline(),
        [
            "Cart@7 3-18",
            "Cart.total@11 9-14",
            "Cart.clear@17 16-17",
            "make@19 19-21",
            "Shop@22 22-25",
            "Shop.open@24 24-24",
            "Id@26 26-26",
            "Kind@27 27-30",
            "Util@31 31-33",
            "Util.id@32 32-32",
            "LIMIT@34 34-34"
        ]
    );
    assert!(ts.symbol("Cart").starts_with("/** A cart. */\n@Injectable"));
    assert_eq!(ts.block("@memo"), Ok(ts.symbol("Cart.total")));
    assert_eq!(ts.block("scope:").unwrap(), "  scope: 'root',\n");
    assert_eq!(ts.block("name: string").unwrap(), "  name: string;\n");
    assert_eq!(ts.block("B = 2").unwrap(), "  B = 2,\n");
    assert_eq!(ts.edit("type Id = string", "type Id = string | number"), None);
    assert_eq!(ts.edit("new Cart()", "new Cart())"), Some(20));
}

#[test]
fn tsx() {
    let mut tsx = file(
        "list.tsx",
        "export const List = ({ items }: Props) => {
  return (
    <ul
      className=\"list\"
    >
      <li>
        one
      </li>
      <Rest />
    </ul>
  )
}
export default function App() {}
",
    );
    assert_eq!(tsx.outline(), ["List@1 1-12", "App@13 13-13"]);
    assert_eq!(tsx.symbol("App"), "export default function App() {}\n");
    assert_eq!(tsx.block("<li>").unwrap(), "      <li>\n        one\n      </li>\n");
    assert_eq!(tsx.block("<ul").unwrap().lines().count(), 8);
    assert_eq!(tsx.block("className").unwrap(), "      className=\"list\"\n");
    assert_eq!(tsx.block("</ul>"), Err(NoBlock));
    assert_eq!(tsx.edit("<Rest />", "<Rest of={items} />"), None);
    assert!(tsx.edit("      </li>\n", "").is_some());
}

#[test]
fn javascript() {
    let mut js = file(
        "cart.js",
        "#!/usr/bin/env node
function Cart() {
  // Not documentation.
  if (a) {
    b()
  } else {
    c()
  }
  d(); e()
}
const fs = require('fs')
Cart.prototype.total = function () {}
const api = {
  get() {
  }, // Reads.
  put: () => {},
  size: 1,
}
;(function () {
  class Wrapped {
    constructor() {}
    #hide = () => {}
  }
})()
describe('a cart', () => {
  it('adds', () => {
    const local = () => {}
  })
})
",
    );
    assert_eq!(
        js.outline(),
        [
            "Cart@2 2-10",
            "Cart.total@12 12-12",
            "api@13 13-18",
            "api.get@14 14-15",
            "api.put@16 16-16",
            "Wrapped@20 20-23",
            "Wrapped.constructor@21 21-21",
            "Wrapped.#hide@22 22-22",
            "a cart@25 25-29",
            "a cart.adds@26 26-28"
        ]
    );
    assert_eq!(js.symbol("api.get"), "  get() {\n  }, // Reads.\n");
    assert_eq!(js.block("if (a)").unwrap(), "  if (a) {\n    b()\n  } else {\n    c()\n  }\n");
    assert_eq!(js.block(";(function").unwrap().lines().count(), 6);
    assert_eq!(js.block("} else"), Err(NoBlock));
    assert_eq!(js.block("Not documentation"), Err(NoBlock));
    assert_eq!(js.block("d(); e()"), Err(SharesLine(8..9)));
    assert_eq!(js.edit("size: 1", "size: 2"), None);
    assert_eq!(js.edit("put: () => {},", "put: () => {} size"), Some(16));
}

#[test]
fn python() {
    let mut py = file(
        "cart.py",
        "LIMIT = 3

class Cart:
    # Cached.
    @property
    @cache
    def total(self):
        def local():
            pass
        if self.items:
            log()
        else:
            skip()
        # Done.

    # About clear.
    async def clear(self):
        self.items = [
            1,
        ]

# About main.
def main(): pass
",
    );
    assert_eq!(
        py.outline(),
        ["LIMIT@1 1-1", "Cart@3 3-20", "Cart.total@7 4-14", "Cart.clear@17 16-20", "main@23 22-23"]
    );
    assert_eq!(py.symbol("main"), "# About main.\ndef main(): pass\n");
    assert_eq!(py.block("@cache"), Ok(py.symbol("Cart.total")));
    assert_eq!(py.block("def local").unwrap(), "        def local():\n            pass\n");
    assert_eq!(py.block("if self").unwrap().lines().last(), Some("            skip()"));
    assert_eq!(py.block("    1,").unwrap(), "            1,\n");
    assert_eq!(py.block("else:"), Err(NoBlock));
    assert_eq!(py.edit("log()", "log(1)"), None);
    assert_eq!(py.edit("LIMIT = 3", "LIMIT = = 3"), Some(1));
}

#[test]
fn rust() {
    let mut rs = file(
        "cart.rs",
        "//! The crate.
/// A cart.
#[derive(Debug)]

pub struct Cart<T> {
    /// Its items.
    items: Vec<T>,
}
impl<T> fmt::Display for Cart<T> {
    #[inline]
    // Why.
    fn fmt(&self) {
        const LOCAL: u8 = 1;
        match self {
            A => {
                a()
            }
            B => b(),
        }
    }
}
mod tests {
    const LIMIT: u8 = 3;
    trait Shop {
        fn open();
    }
}
",
    );
    assert_eq!(
        rs.outline(),
        [
            "Cart@5 2-8",
            "impl<T> fmt::Display for Cart<T>@9 9-21",
            "Cart.fmt@12 10-20",
            "tests@22 22-27",
            "tests.LIMIT@23 23-23",
            "tests.Shop@24 24-26",
            "tests.Shop.open@25 25-25"
        ]
    );
    assert_eq!(rs.block("#[inline]"), Ok(rs.symbol("Cart.fmt")));
    assert_eq!(rs.block("items: Vec").unwrap(), "    /// Its items.\n    items: Vec<T>,\n");
    assert_eq!(rs.block("A =>").unwrap(), "            A => {\n                a()\n            }\n");
    assert_eq!(rs.edit("b(),", "c(),"), None);
    assert_eq!(rs.edit("u8 = 3;", "u8 = 3"), Some(23));
}

#[test]
fn go() {
    let mut go = file(
        "cart.go",
        "package cart

// Cart holds items.
type Cart[T any] struct {
\titems []T
}

const (
\t// A is first.
\tA = iota
\tB
)

// Total sums.
func (c *Cart[T]) Total() int {
\ttype local int
\tswitch c.kind {
\tcase A:
\t\treturn 1

\t// The rest.
\tdefault:
\t\treturn 2
\t}
}

var Empty = Cart{}
",
    );
    assert_eq!(go.outline(), ["Cart@4 3-6", "A@10 9-10", "B@11 11-11", "Cart.Total@15 14-25", "Empty@27 27-27"]);
    assert_eq!(go.symbol("Cart"), "// Cart holds items.\ntype Cart[T any] struct {\n\titems []T\n}\n");
    assert_eq!(go.block("type local").unwrap(), "\ttype local int\n");
    assert_eq!(go.block("case A").unwrap(), "\tcase A:\n\t\treturn 1\n");
    assert_eq!(go.edit("return 1", "return 3"), None);
    assert_eq!(go.edit("return 2", "return (2"), Some(23));
}

#[test]
fn java() {
    let mut java = file(
        "Cart.java",
        "package shop;

public class Cart {
    @Inject
    private Shop shop;

    Cart() {}

    /** The sum. */
    @Override
    public int total()
    {
        for (Item item : items) {
            add(item);
        }
    }

    enum Kind {
        SMALL,
        LARGE;
    }
}
",
    );
    assert_eq!(java.outline(), ["Cart@3 3-22", "Cart.Cart@7 7-7", "Cart.total@11 9-16", "Cart.Kind@18 18-21"]);
    assert!(java.symbol("Cart.total").starts_with("    /** The sum. */\n    @Override\n"));
    assert_eq!(java.block("Shop shop").unwrap(), "    @Inject\n    private Shop shop;\n");
    assert_eq!(java.block("for (").unwrap().lines().count(), 3);
    assert_eq!(java.block("SMALL").unwrap(), "        SMALL,\n");
    assert_eq!(java.block("    {"), Err(NoBlock));
    assert_eq!(java.edit("add(item);", "add(item, 1);"), None);
    assert_eq!(java.edit("1);", "1)"), Some(14));
}

#[test]
fn c() {
    let mut c = file(
        "cart.c",
        "#include <stdio.h>
#define MAX(a, b) \\
  ((a) > (b))

struct cart {
  enum kind kind;
};
typedef int (*visit)(int);

/* The name. */
static const char *
name(struct cart *cart)
{
  if (cart)
    return \"cart\";
  return 0;
}
#ifdef DEBUG
void dump(void);
#endif
",
    );
    assert_eq!(c.outline(), ["MAX@2 2-3", "cart@5 5-7", "visit@8 8-8", "name@12 10-17", "dump@19 19-19"]);
    assert!(c.symbol("name").starts_with("/* The name. */\nstatic const char *\n"));
    assert_eq!(c.symbol("cart"), "struct cart {\n  enum kind kind;\n};\n");
    assert_eq!(c.block("#include").unwrap(), "#include <stdio.h>\n");
    assert_eq!(c.block("#ifdef").unwrap(), "#ifdef DEBUG\nvoid dump(void);\n#endif\n");
    assert_eq!(c.block("return \"cart\""), Err(NoBlock));
    assert_eq!(c.edit("return 0;", "return NULL;"), None);
    assert!(c.edit("if (cart)", "if (cart) {").is_some());
}

#[test]
fn cpp() {
    let mut cpp = file(
        "cart.hpp",
        "namespace shop {
/// A cart.
template <typename T>
class Cart {
public:
  ~Cart();
  operator bool() const { return true; }
  int total() const;
};

template <typename T>
const T &Cart<T>::first() const {
  for (auto &item : items) {
    return item;
  }
}
}  // namespace shop
",
    );
    assert_eq!(
        cpp.outline(),
        [
            "shop@1 1-17",
            "shop.Cart@4 2-9",
            "shop.Cart.~Cart@6 6-6",
            "shop.Cart.operator bool@7 7-7",
            "shop.Cart.total@8 8-8",
            "shop.Cart.first@12 11-16"
        ]
    );
    assert!(cpp.symbol("shop.Cart.first").starts_with("template <typename T>\n"));
    assert_eq!(cpp.block("for (").unwrap(), "  for (auto &item : items) {\n    return item;\n  }\n");
    assert_eq!(cpp.edit("return item;", "return *item;"), None);
    assert!(cpp.edit("  }\n}\n", "}\n").is_some());
}

#[test]
fn json() {
    let mut json = file(
        "package-lock.json",
        r#"{
  "name": "shop",
  "packages": {
    "node_modules/left-pad": {
      "version": "1.3.0",
      "engines": {
        "node": ">=4"
      }
    },
    "node_modules/ms": { "version": "2.1.3" }
  },
  "components": { "schemas": {
    "Cart": { "properties": {} }
  } },
  "files": [
    "a",
    "b", "c"
  ]
}
"#,
    );
    assert_eq!(
        json.outline(),
        [
            "name@2 2-2",
            "packages@3 3-11",
            "packages.node_modules/left-pad@4 4-9",
            "packages.node_modules/ms@10 10-10",
            "components@12 12-14",
            "components.schemas@12 12-14",
            "components.schemas.Cart@13 13-13",
            "files@15 15-18"
        ]
    );
    assert!(json.symbol("packages.node_modules/left-pad").ends_with("      }\n    },\n"));
    assert_eq!(json.block("\"a\"").unwrap(), "    \"a\",\n");
    assert_eq!(json.block("\"b\""), Err(SharesLine(16..17)));
    assert_eq!(json.block("{"), Err(NoBlock));
    assert_eq!(json.edit("1.3.0", "1.3.1"), None);
    assert_eq!(json.edit("\"a\",", "\"a\""), Some(16));
}

#[test]
fn markdown() {
    let mut md = file(
        "README.md",
        "# Shop

## Install ##

```sh
# not a heading
```

Use
---

- one
  - nested

- two

### Deep

Text

# End",
    );
    assert_eq!(
        md.outline(),
        ["Shop@1 1-19", "Shop.Install@3 3-7", "Shop.Use@9 9-19", "Shop.Use.Deep@17 17-19", "End@21 21-21"]
    );
    assert_eq!(md.symbol("Shop.Use.Deep"), "### Deep\n\nText\n");
    assert_eq!(md.block("- one").unwrap(), "- one\n  - nested\n");
    assert_eq!(md.block("- nested").unwrap(), "  - nested\n");
    assert_eq!(md.block("```sh").unwrap(), "```sh\n# not a heading\n```\n");
    assert_eq!(md.edit("```\n\nUse", "\nUse"), None);
}
