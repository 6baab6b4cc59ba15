import multiprocessing
from concurrent.futures import ProcessPoolExecutor


def count(counter, queue):
    with counter.get_lock():
        counter.value += 1
    queue.put("done")


if __name__ == "__main__":
    word = input()
    with multiprocessing.Pool(2) as pool:
        codes = pool.map(ord, word)
    forking = multiprocessing.get_context("fork")
    counter, queue = forking.Value("i", 0), forking.Queue()
    forking.Process(target=count, args=(counter, queue)).start()
    assert (queue.get(), counter.value) == ("done", 1)
    with ProcessPoolExecutor(2) as executor:
        print("".join(executor.map(chr, codes)))
