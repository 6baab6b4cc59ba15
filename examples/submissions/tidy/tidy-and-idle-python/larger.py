print("The larger is")
