package grader;

/** Loads the classes that go into the shared archive: it runs an ordinary program, then JUnit "4" or "5" as named. */
final class TestsRehearsal {
    public static void main(String[] generations) throws Exception {
        Rehearsal.main(new String[] {"Program"});
        for (String generation : generations) {
            String[] call = {"[\"rehearse\",[]]"};
            new Terminal("").run(TestsRehearsal.class.getClassLoader(), true, "grader.Rehearsal" + generation, call);
        }
    }
}
