"""Los nombres y los números, que un traductor copia en vez de traducir.

`words` separa la oración sin perder sus mayúsculas; `learning` cuenta en los pares un
`glossary`; con él, `finding` señala qué copiar, y `stand_ins` pone y quita los sustitutos.
"""
