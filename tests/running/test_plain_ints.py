"""The warm lane's shortcut for `Scanner.nextInt`, against the real Scanner of the terminal lane."""

from grader import Input
from tests.lanes import lanes

RANDOM_READS = r"""
import java.util.*;
import java.util.function.Function;

public class Main {
    static final String[] WORDS = {
        "0", "7", "-7", "+7", "007", "-0", "999999999", "2147483647", "2147483648", "-2147483648", "9999999999",
        "1,000", "1.000", "2.5", "ff", "7x", "-", "", "\u0663", "\u22125",
    };
    static final String[] GAPS = {" ", " ", "\n", "\r\n", "\t ", ",", ";"};
    static final List<Function<Scanner, Object>> STEPS = List.of(
        in -> in.nextInt(), in -> in.nextInt(), in -> in.nextInt() + "=" + in.match().group(),
        in -> in.hasNextInt(16), in -> in.nextInt(16),
        in -> in.hasNextLong(), in -> in.nextLong(), in -> in.hasNextDouble(), in -> in.nextDouble(),
        in -> in.hasNext(), in -> in.next(), in -> in.hasNextLine(), in -> in.nextLine(), in -> in.findInLine("\\d"),
        in -> in.useRadix(8).radix(), in -> in.useDelimiter(",").delimiter(), in -> in.useDelimiter("").delimiter(),
        in -> in.useLocale(Locale.GERMANY).locale(), in -> in.reset().radix());

    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]));
        for (int trial = 0; trial < 500; trial++) {
            String text = "";
            for (int i = 0; i < 6; i++) {
                text += WORDS[random.nextInt(WORDS.length)] + GAPS[random.nextInt(GAPS.length)];
            }
            Scanner in = new Scanner(text);
            String seen = "";
            for (int i = 0; i < 12; i++) {
                try {
                    seen += STEPS.get(random.nextInt(STEPS.size())).apply(in) + "|";
                } catch (RuntimeException error) {
                    seen += error + "|";
                }
            }
            System.out.println(seen.replaceAll("\\s", "_"));
        }
    }
}
"""


def test_any_mix_of_reads_gives_what_a_real_scanner_gives():
    inputs = [Input(args=[str(seed)]) for seed in range(2)]
    with lanes({"Main.java": RANDOM_READS}, cpu=10, wall=20) as program:
        assert program.runner.cold is None
        for given, warm in zip(inputs, program.warm(inputs), strict=True):
            real = program.terminal(given).output.splitlines()
            assert len(real) == 500
            assert warm.output.splitlines() == real


def test_next_int_gives_what_has_next_int_found():
    body = 'var in = new java.util.Scanner("12"); in.hasNextInt(); System.out.print(in.useDelimiter("").nextInt());'
    with lanes({"Main.java": f"class Main {{ public static void main(String[] args) {{ {body} }} }}"}) as program:
        assert [run.output for run in (program.terminal(Input()), *program.warm([Input()]))] == ["12", "12"]
