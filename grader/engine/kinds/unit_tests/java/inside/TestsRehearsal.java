package grader;

/** Rehearses an ordinary program, and then each JUnit that is named: "4" or "5". */
final class TestsRehearsal {
    public static void main(String[] generations) throws Exception {
        Rehearsal.main(new String[] {"Program"});
        for (String generation : generations) {
            String[] call = {"[\"rehearse\",[]]"};
            new Terminal("").run(TestsRehearsal.class.getClassLoader(), true, "grader.Rehearsal" + generation, call);
        }
    }
}
