# yaml-language-server: $schema=../assignment.schema.json
# The program asks for two whole numbers and prints the larger.
# Students word their prompts as they like. Their results must be those of the model program in reference/.
format: 1
title: TITLE
program: Scaffold
languages: [java, python]

cases:
  positive:
    points: 70
    examples:
      - answers: [3, 8]                          # lines to type, one at a time
      - {answers: [9, 2], output: "Larger: 9"}   # a case may state its own result
    generate: {answers: [0..9, 0..9]}            # every combination
  negative:
    points: 30
    examples:
      - answers: [-4, -7]
    generate: {answers: [-999..-1, -999..999]}
    count: 50                                    # a sample of the combinations
