"""A program in each language, a disguised copy of it, and classmates who share only the usual frame."""

import random

from grader.base.values.submission import Source
from grader.classroom.similarity.work import Work

ORIGINAL = {
    "java": """\
import java.util.*;
public class Adder {
    static int total = 0;
    static int add(List<Integer> seen, String word) {
        int length = word.length() % 17;
        for (int at = length - 1; at >= 0; at -= 2) { seen.add(word.charAt(at) ^ 41); }
        return Math.max(length, seen.size()) << 3;
    }
    static boolean odd(long value) { return (value & 1L) != 0L ? true : Long.bitCount(value) > 9; }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNext()) { total += add(new ArrayList<>(), in.next().trim()); }
        System.out.println(odd(total) ? "<script>alert(1)</script>" : "even " + total);
    }
}
""",
    "python": """\
import math
class Tally:
    def __init__(self):
        self.count = {}
    def note(self, word):
        self.count[word[::-1]] = word.count("e") % 17 ** 2
def odd(value, limit=9):
    return value & 1 != 0 or math.isqrt(value) > limit
tally = Tally()
for line in iter(input, "stop"):
    tally.note(line.strip().lower())
print("<script>alert(1)</script>" if odd(len(tally.count), limit=4) else sorted(tally.count.items()))
""",
}
DISGUISED = {
    "java": """\
package mine;
import java.util.ArrayList; import java.util.List; import java.util.Scanner;
/** All my own work. */
public class Sums
{
  public static void main(String[] a)
  {
    Scanner Keys=new Scanner(System.in); // read
    while(Keys.hasNext())
      sum+=put(new ArrayList<>(),Keys.next().trim());
    System.out.println(uneven(sum)?"<script>alert(1)</script>":"even "+sum);
  }
  static boolean uneven(long v){return (v&1L)!=0L?true:Long.bitCount(v)>9;}
  static int put(List<Integer> xs,String w)
  {
    int n=w.length()%17;
    for(int size=n-1;size>=0;size-=2) xs.add(w.charAt(size)^41);
    return Math.max(n,xs.size())<<3;
  }
  static int sum=0;
}
""",
    "python": """\
'''All my own work.'''
import math as m
def uneven(v: int, top = 9) -> bool:
  return (v & 1 != 0) or (m.isqrt(v) > top)  # test
class Book:
  def put(me, w):
    'Keeps one.'
    me.seen[w[::-1]] = w.count('e') % 17 ** 2
  def __init__(me): me.seen = {}
b = Book()
for text in iter(input, 'stop'): b.put(text.strip().lower())
print('<script>alert(1)</script>' if uneven(len(b.seen), top=4)
      else sorted(b.seen.items()))
""",
}
FILE = {"java": "Adder.java", "python": "adder.py"}


def independent(language, number):
    chance = random.Random(number)
    steps = [f"n = n {chance.choice('+-*')} {chance.randrange(100, 900)}" for _ in range(8)]
    if language == "python":
        return "\n".join(["n = int(input())", *steps, "print(n)\n"])
    body = ";\n".join(["int n = args.length", *steps, "System.out.println(n);"])
    return f"public class Adder {{ public static void main(String[] args) {{\n{body}\n}} }}\n"


def source(language, text, path=None):
    return Source(path or FILE[language], language, text)


def work(student, language, text, **more):
    return Work(student, (source(language, text),), **more)


def classmates(language, count=10):
    return [work(f"s{number:02}", language, independent(language, number)) for number in range(count)]


def copying_pair(language, **more):
    return [work("original", language, ORIGINAL[language], **more), work("copy", language, DISGUISED[language], **more)]
