"""What the Laplace kernel allows and no other. It all comes from one fact: for x < m < z along an axis,

    exp(−γ(z − x)) = exp(−γ(z − m)) · exp(−γ(m − x)).

`quadrants` multiplies by K without writing it out, `chain` factors it, and `floor` bounds it from below.
"""
