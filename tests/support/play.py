"""Steps that many protocol tests share."""


async def refused(player, code, command, /, **fields):
    await player.send(command, ref="ref", **fields)
    error = await player.expect("error")
    assert (error.code, error.ref) == (code, "ref"), error
    return error.message


async def until_now(player):
    """Every message that is on its way. An error keeps its place in line, so one marks the end."""
    await player.send("mark", ref="mark")
    messages = []
    while getattr(message := await player.receive(), "ref", None) != "mark":
        messages.append(message)
    return messages


def kinds(messages):
    return [message.__struct_config__.tag for message in messages]


async def type_prompts(server, player, count, seconds=1):
    for _ in range(count):
        prompt = await player.expect("prompt")
        await server.advance(seconds)
        await player.answer(prompt.n, prompt.text)


async def win_three_rounds(winner, loser):
    for number in (1, 2, 3):
        for player, hand in ((winner, "rock"), (loser, "scissors")):
            await player.expect("round", round=number)
            await player.throw(number, hand)
    await loser.expect("match_over", winner=winner.id)
    return await winner.expect("match_over", winner=winner.id)


async def solo_run(server, name, seconds, rules="short"):
    return await run_alone(server, await server.player(name), seconds, rules)


async def run_alone(server, player, seconds, rules="short"):
    await player.create("quickhit", rules=rules)
    await player.ready()
    await type_prompts(server, player, 2, seconds)
    return await player.expect("match_over")


async def tab_of(server, player):
    """Another tab of the same browser."""
    return await server.player(player.name, player.token, seat=f"tab{len(server._players)}")


async def carried(server, player):
    """The same person on another device."""
    device = await server.player("New device")
    await device.connect(carry=(await player.carry()).code)
    return device
