"""The plain facts about Java."""

from grader.engine.languages.traits import COMMON_CONSTRUCTS, Exceptions, LibraryForm, SourceSigns, SystemErrors, Traits

_EXCEPTIONS = Exceptions(
    ancestors={
        "IllegalArgumentException": (),
        "NumberFormatException": ("IllegalArgumentException",),
        "IndexOutOfBoundsException": (),
        "ArrayIndexOutOfBoundsException": ("IndexOutOfBoundsException",),
        "StringIndexOutOfBoundsException": ("IndexOutOfBoundsException",),
        "NoSuchElementException": (),
        "InputMismatchException": ("NoSuchElementException",),
        "IOException": (),
        "FileNotFoundException": ("IOException",),
        "NoSuchFileException": ("IOException",),
        "ArithmeticException": (),
        "ClassCastException": (),
        "EmptyStackException": (),
        "IllegalStateException": (),
        "NullPointerException": (),
        "RuntimeException": (),
        "StackOverflowError": (),
        "UnsupportedOperationException": (),
    },
    catch_alls={"Throwable": "", "Exception": "", "RuntimeException": "Exception"},
    is_standard=lambda name: name.startswith("java."),
    cannot_call=("java.lang.NoSuchMethodException",),
)


def _installed() -> str:
    from grader.engine.languages.java import homes

    versions = dict.fromkeys(one.version for one in homes.installed())
    return f"JDK {' and '.join(versions) or 'none'}"


TRAITS = Traits(
    name="java",
    suffix=".java",
    installed=_installed,
    constructs=("collections", "streams", "method-references", "extra-classes", "arrays", *COMMON_CONSTRUCTS),
    libraries=LibraryForm(suffix=".jar", advice="Name a jar file, such as lib/stdlib.jar."),
    exceptions=_EXCEPTIONS,
    looks=SourceSigns(
        first_line=r"(?:package|import) [\w .*]+;|(?:public |final )*class \w",
        somewhere=r"\)[\w\s,.]{0,200}\{",
    ),
    oldest_release=8,
    comment="//",
    # Comments and sentences are matched outside the groups, and so passed over. A string may be the name of a class.
    names_files=r'''(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"([\w.]+)"|"(?:[^"\\\n]|\\.)*"?|'\\?.'|([\w$]+)''',
    starts_in_a_class=True,
    runnable="a main method",
    may_notice_the_end=r"hasNext|read|lines|tokens|nextToken|find|transferTo|forEachRemaining|catch",
    looks_at_input=r"\.(?:ready|available)\(\)",
    may_use_chance=r"[Rr]andom|shuffle",
    window_libraries=("javax.swing", "javafx", "java.awt.Frame"),
    no_screen_errors=("HeadlessException", "(?:AWT|Internal|UnsatisfiedLink|NoClassDefFound)Error", "Fontconfig"),
    network_libraries=(
        *("java.net.Socket", "java.net.ServerSocket", "java.net.DatagramSocket", "java.net.InetAddress"),
        *("java.net.HttpURLConnection", "java.net.URLConnection", "java.net.http"),
    ),
    system_errors=SystemErrors(
        lead_ins=("Exception:? ", r"error=\d+, ", r"\("),
        refused=("AccessDeniedException", "UnknownHostException", "Mount point not found"),
        own_file=(r"(?<!\S)\w\S* \(Permission denied\)", r"AccessDeniedException:? \w"),
        not_found=("NoSuchFileException",),
    ),
)
