"""Three tiny assignments that use, between them, every key which needs more than typed lines and printed text.

Each comes with a hand-in in each language. They show that all of this reaches a cluster, a bundle and Gradescope.
"""

import subprocess
import zipfile
from typing import NamedTuple

from grader.engine.languages.java import homes
from tests.programs import write
from tests.wheels import WHEEL, make_wheel

LIBRARIES = f"libraries: {{java: [lib/*.jar], python: [lib/{WHEEL}]}}\n"
TALLY_JAVA = "package course;\npublic class Tally { public static int twice(int n) { return 2 * n; } }\n"

# A program at the console. It doubles a number, adds a rate from a data file, and writes the total down.
# With the argument "game", it tosses a coin and asks for guesses.
BILL_PY = """\
import random, sys
import rates, tally, tips
if sys.argv[1:]:
    side = random.randint(0, 1)
    while int(input()) != side:
        print("no")
    print("yes")
else:
    total = tally.twice(int(sys.stdin.read())) + rates.rate() + tips.TIP
    print(total)
    with open("bill.txt", "w") as file:
        print(total, file=file)
"""
BILL_JAVA = """\
import java.nio.file.*;
import java.util.*;
public class Bill {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        if (args.length > 0) {
            int side = new Random().nextInt(2);
            while (in.nextInt() != side) System.out.println("no");
            System.out.println("yes");
            return;
        }
        int total = course.Tally.twice(in.nextInt()) + Rates.rate() + Tips.TIP;
        System.out.println(total);
        Files.writeString(Path.of("bill.txt"), total + "\\n");
    }
}
"""
_BILL = {
    "assignment.yaml": f"""\
format: 1
program: Bill
model: bill.py
provided: [Rates.java, rates.py, rate.txt]
{LIBRARIES}
cases:
  stated: {{points: 10, examples: [{{stdin: "1", output: "10", writes: {{bill.txt: "10"}}}}]}}
  games: {{points: 20, player: guesser, count: 2, examples: [{{args: [game]}}], checks: [won, no_crash, ends]}}
  samples: {{points: 70, partial: true, hidden: true, samples: data/*.in, writes: bill.txt}}
""",
    "checker.py": """\
        from grader import Finding

        def guesser(input, transcript):
            return len(transcript.answers)

        def won(input, expected, transcript):
            if "yes" not in transcript.output:
                yield Finding("not-won", "One of 0 and 1 must be right.")
        """,
    "bill.py": BILL_PY,
    "rate.txt": "5\n",
    "rates.py": "def rate():\n    return int(open('rate.txt').read())\n",
    "Rates.java": """\
        class Rates {
            static int rate() throws Exception { return new java.util.Scanner(new java.io.File("rate.txt")).nextInt(); }
        }
        """,
    "tips.py": "TIP = 3\n",
    "starter/tips.py": "TIP = 3\n",
    "starter/Tips.java": "class Tips { static final int TIP = 3; }\n",
    "data/small.in": "2\n",
    "data/small.ans": "12\n",
    "data/large.in": "200\n",
}

# Methods to call. One changes its argument, and the other takes an object and a map.
STOCK_PY = """\
import tally
def double_first(amounts):
    amounts[0] = tally.twice(amounts[0])
def is_heavy(item, limits):
    return item.weight >= limits["most"]
"""
STOCK_JAVA = """\
public class Stock {
    static void doubleFirst(int[] amounts) { amounts[0] = course.Tally.twice(amounts[0]); }
    static boolean isHeavy(Item item, java.util.Map<String, Integer> limits) {
        return item.weight >= limits.get("most");
    }
}
"""
_STOCK = {
    "assignment.yaml": f"""\
format: 1
program: Stock
model: stock.py
provided: [Item.java, item.py]
hints: true
{LIBRARIES}
cases:
  in-place:
    points: 40
    generate: {{call: {{doubleFirst: [{{list_of: 1..9, length: 1..3, sorted: true}}]}}}}
    count: 4
  objects:
    points: 60
    partial: true
    examples:
      - call: {{isHeavy: [{{object: Item, new: [3]}}, {{map: {{most: 4}}}}]}}
      - call: {{isHeavy: [{{object: Item, new: [4]}}, {{map: {{most: 4}}}}]}}
      - call: {{isHeavy: [{{object: Item, new: [5]}}, {{map: {{most: 4}}}}]}}
""",
    "stock.py": STOCK_PY,
    "item.py": "class Item:\n    def __init__(self, weight):\n        self.weight = weight\n",
    "Item.java": "class Item { int weight; Item(int weight) { this.weight = weight; } }\n",
}

# The course's own tests: JUnit and pytest in the open, JUnit and unittest hidden.
SCALE_PY = "import tally\ndef weigh(n):\n    return tally.twice(n) if n >= 0 else 1\n"
SCALE_JAVA = """\
public class Scale {
    static int weigh(int n) {
        return n >= 0 ? course.Tally.twice(n) : 1;
    }
}
"""
_SCALE = {
    "assignment.yaml": f"""\
format: 1
program: Scale
model: [Scale.java, scale.py]
hints: true
{LIBRARIES}
cases:
  open: {{points: 60, partial: true, tests: [ScaleTest.java, test_scale.py]}}
  secret: {{points: 40, hidden: true, tests: [SecretTest.java, test_secret.py]}}
""",
    "scale.py": SCALE_PY,
    "Scale.java": SCALE_JAVA,
    "test_scale.py": """\
        from scale import weigh
        def test_zero(): assert weigh(0) == 0
        def test_below_zero(): assert weigh(-1) == 1
        """,
    "test_secret.py": """\
        import unittest, scale
        class Secret(unittest.TestCase):
            def test_large(self): self.assertEqual(scale.weigh(4000), 8000)
        """,
    "ScaleTest.java": """\
        import static org.junit.jupiter.api.Assertions.*;
        import org.junit.jupiter.api.Test;
        class ScaleTest {
            @Test void zero() { assertEquals(0, Scale.weigh(0)); }
            @Test void belowZero() { assertEquals(1, Scale.weigh(-1)); }
        }
        """,
    "SecretTest.java": """\
        public class SecretTest {
            @org.junit.jupiter.api.Test
            void large() { org.junit.jupiter.api.Assertions.assertEquals(8000, Scale.weigh(4000)); }
        }
        """,
}

ASSIGNMENTS = {"bill": _BILL, "stock": _STOCK, "scale": _SCALE}


class HandIn(NamedTuple):
    file: str
    text: str
    score: float
    hinted_line: int | None = None


HAND_INS = {
    "bill": [
        HandIn("Bill.java", BILL_JAVA.replace('total + "', 'total % 100 + "'), 65),
        HandIn("bill.py", BILL_PY, 100),
    ],
    "stock": [HandIn("Stock.java", STOCK_JAVA, 100), HandIn("stock.py", STOCK_PY.replace(">=", ">"), 80, 5)],
    "scale": [HandIn("Scale.java", SCALE_JAVA, 100), HandIn("scale.py", SCALE_PY.replace(">=", ">"), 70, 3)],
}


def write_term(folder):
    """Writes each assignment, with its jar and its wheel, into a folder of its name."""
    built = write(folder / "jar", {"Tally.java": TALLY_JAVA})
    javac = homes.find().home / "bin" / "javac"
    subprocess.run([javac, "--release", str(homes.OLDEST), "Tally.java"], cwd=built, check=True)
    for name, files in ASSIGNMENTS.items():
        libraries = write(folder / name, files) / "lib"
        make_wheel(libraries)
        with zipfile.ZipFile(libraries / "tally.jar", "w") as jar:
            jar.writestr(zipfile.ZipInfo("course/Tally.class"), (built / "Tally.class").read_bytes())
    return folder
