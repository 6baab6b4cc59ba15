public class Initials {
    public static String of(String title) {
        String initials = "";
        for (String word : title.split(" ")) {
            if (!word.isEmpty()) {
                initials += Character.toUpperCase(word.charAt(0));
            }
        }
        return initials;
    }
}
