"""A whole input, written files and chance, as each lane sees them."""

import pytest

from grader.base.values.call import Call
from grader.base.values.case import Input
from grader.base.values.limits import MB
from tests.lanes import lanes


def java(body, members=""):
    imports = "import java.io.*; import java.nio.file.*; import java.util.*;"
    main = f"public static void main(String[] args) throws Exception {{ {body} }}"
    return {"Main.java": f"{imports} public class Main {{ {members} {main} }}"}


def python(text):
    return {"main.py": text}


def in_both(files, given, **settings):
    """The fresh run, which the second of two warm runs must equal."""
    with lanes(files, **settings) as both:
        fresh = both.terminal(given)
        if not both.program.cold:
            assert both.warm([given, given])[1] == fresh
    return fresh


READERS = [
    python("import sys\nprint(sum(map(int, sys.stdin.read().split())), sys.argv[1], sys.stdin.isatty())"),
    java(
        "BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); int sum = 0;"
        "while (in.ready()) sum += Integer.parseInt(in.readLine());"
        'System.out.println(sum + " " + args[0] + " False");'
    ),
    python("import os, sys\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())), sys.argv[1], False)"),
    python("import sys\nprint(sum(map(int, open('/dev/stdin'))), sys.argv[1], False)"),
    python("import sys\nprint(int(input()) + int(input()) + int(input()), sys.argv[1], False)"),
]


@pytest.mark.full(quick=8)
@pytest.mark.parametrize("files", READERS)
def test_a_whole_input_is_there_at_once_and_then_ends(files, each_connection):
    run = in_both(files, Input(stdin="1\n2\n39", args=["é *"]))
    assert (run.output, run.ending) == ("42 é * False\n", "exited")


def test_a_long_input_is_left_to_a_fresh_process_and_passes_whole():
    text = "1234567\n" * 300_000
    with lanes(python("import sys\nfor line in sys.stdin: print(line, end='')"), output=4 * MB, cpu=10) as both:
        assert both.warm([Input(stdin=text)]) == [None]
        assert both.terminal(Input(stdin=text)).output == text


WRITES = Input(writes=["out.txt"], files={"in.txt": "given\n"})


@pytest.mark.parametrize(
    ("files", "saved"),
    [
        (python("f = open('out.txt', 'w')\ndef put(text): f.write(text)\nput('kept')"), "kept"),
        (python("import sys\nf = open('out.txt', 'w')\nf.write('kept')\nsys.exit(3)"), "kept"),
        (python("class A: pass\na = A()\na.me, a.f = a, open('out.txt', 'w')\na.f.write('kept')"), "kept"),
        (python("def numbers(): yield 1\nf = open('out.txt', 'w')\nf.write('kept')"), "kept"),
        (python("import os\nf = open('out.txt', 'w')\nf.write('lost')\nos._exit(0)"), ""),
        (java('new PrintWriter("out.txt").print("lost");'), ""),
        (java('try (PrintWriter out = new PrintWriter("out.txt")) { out.print("lost"); System.exit(0); }'), ""),
        (java('new PrintStream("out.txt").print("kept");'), "kept"),
    ],
)
def test_a_file_that_is_never_closed_holds_what_a_real_exit_leaves(files, saved):
    assert in_both(files, WRITES).files == {"out.txt": saved}


def test_a_file_that_an_object_keeps_open_is_saved_after_the_last_call():
    files = python("class Main:\n def put(self, text):\n  self.f = open('out.txt', 'w')\n  self.f.write(text)")
    given = Input(new=[], calls=[Call("put", ["kept"])], writes=["out.txt"])
    assert in_both(files, given, methods=("put",)).files == {"out.txt": "kept"}


def test_only_plain_files_are_read_and_no_link_is_followed(each_connection):
    files = python(
        """
        import os
        os.mkdir("deep")
        open("deep/plain.txt", "wb").write(b"caf\\xe9\\r\\n")
        os.symlink("in.txt", "out.txt")
        os.symlink("deep", "linked")
        """
    )
    assert in_both(files, WRITES).files == {"deep/plain.txt": "café\n"}


def test_a_sparse_file_past_the_disk_limit_is_not_read():
    with lanes(
        python("f = open('out.txt', 'w'); f.truncate(600_000); g = open('b', 'w'); g.truncate(600_000)"), disk=MB
    ) as both:
        assert both.terminal(WRITES).limit == "disk"


DRAWS = [
    python(
        """
        import random, secrets, time
        from random import seed, randrange
        print(randrange(10**9), random.Random().random(), random.SystemRandom().random(), secrets.randbelow(10**9))
        seed()
        print(randrange(10**9))
        random.seed(time.time())
        print(randrange(10**9), "|", random.Random(42).randrange(100))
        """
    ),
    java(
        "List<Integer> list = new ArrayList<>(); for (int i = 0; i < 20; i++) list.add(i); Collections.shuffle(list);"
        "java.util.function.Supplier<Random> maker = Random::new;"
        "java.util.concurrent.ThreadLocalRandom local = java.util.concurrent.ThreadLocalRandom.current();"
        "for (Object drawn : new Object[] {list.hashCode(), FIELD.nextInt(), Math.random(), local.nextInt(1, 1 << 30),"
        "new Dice().nextInt(), maker.get().nextInt(), new Random(System.currentTimeMillis()).nextInt(),"
        "new Random(System.nanoTime()).nextInt(), new SplittableRandom().nextInt(), UUID.randomUUID(),"
        "new java.security.SecureRandom().nextInt(), java.util.random.RandomGenerator.getDefault().nextInt()})"
        'System.out.println(drawn); System.out.println("| " + new Random(42).nextInt(100));',
        "static final Random FIELD = new Random(); static class Dice extends Random {}",
    ),
]


@pytest.mark.parametrize(("files", "from_seed_42"), list(zip(DRAWS, ["81", "30"], strict=True)), ids=["python", "java"])
def test_each_source_of_chance_repeats_in_both_lanes_and_differs_between_cases(files, from_seed_42, each_connection):
    cases = [Input(args=["1"]), Input(args=["2"])]
    with lanes(files) as both:
        fresh = [both.terminal(given) for given in cases]
        assert both.warm(cases) == fresh
        assert both.starts == 1
    (one, chosen), (other, _) = (run.output.split("|") for run in fresh)
    assert set(one.split()).isdisjoint(other.split())
    assert chosen.strip() == from_seed_42
