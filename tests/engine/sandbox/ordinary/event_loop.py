import asyncio


async def main(word):
    word = await asyncio.to_thread(str.upper, word)
    child = await asyncio.create_subprocess_exec("echo", word, stdout=asyncio.subprocess.PIPE)
    said, _ = await child.communicate()
    print(said.decode().lower())


asyncio.run(main(input()))
