"""A part in binary LRAT, read one byte at a time and to the letter of the format."""


class Broken(Exception):
    pass


def require(condition):
    if not condition:
        raise Broken


def integers(stream):
    """Those up to the next 0."""
    found = []
    while True:
        code = [next(stream)]
        while code[-1] >= 128:
            code.append(next(stream))
        number = sum((byte % 128) * 128**i for i, byte in enumerate(code))
        require(number < 2**32 and number != 1 and (len(code) == 1 or code[-1] != 0))
        if number == 0:
            return found
        found.append(-(number // 2) if number % 2 else number // 2)


def follows(clause, hints, clauses):
    true = {-literal for literal in clause}
    for hint in hints:
        left = [literal for literal in clauses[hint] if -literal not in true]
        if len(left) != 1:
            return not left
        true.add(left[0])
    return False


def refutes(formula, variables, data):
    """`formula` has clauses of signed integers."""
    clauses, newest, stream = dict(enumerate(formula, 1)), len(formula), iter(data)
    try:
        while True:
            letter, numbers = next(stream), integers(stream)
            if letter == ord("d"):
                require(min(numbers, default=1) > 0)
                clauses = {number: clause for number, clause in clauses.items() if number not in numbers}
                continue
            require(letter == ord("a") and numbers and numbers[0] > newest)
            newest, clause, hints = numbers[0], numbers[1:], integers(stream)
            require(len(set(map(abs, clause)) & set(range(variables + 1))) == len(clause))
            require(min(hints, default=1) > 0 and follows(clause, hints, clauses))
            if not clause:
                return next(stream, None) is None
            clauses[newest] = clause
    except (Broken, StopIteration, KeyError):
        return False
