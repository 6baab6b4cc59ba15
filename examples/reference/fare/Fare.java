public class Fare {
    /** In cents. Children under 6 ride free, and those under 18 or from 65 pay half. */
    public static int price(int age, int zones) {
        if (age < 6) {
            return 0;
        }
        int full = 100 + 80 * zones;
        if (age < 18 || age >= 65) {
            return full / 2;
        }
        return full;
    }
}
