"""Cambia los nombres y lugares de siempre de Tatoeba por otros, para que ninguno domine.

Ninguno de los nuevos empieza por el sonido de «i» o de «o», que cambiaría la conjunción previa.
"""

import numpy as np

MEN = """
    adrián agustín alberto alejandro alfonso alfredo álvaro andrés antonio armando arturo
    benjamín bernardo bruno camilo carlos césar cristian daniel darío david diego eduardo
    emilio enrique ernesto esteban fabián federico felipe fernando francisco gabriel gerardo
    germán gonzalo guillermo gustavo héctor hernán hugo jaime javier joaquín john jorge josé
    juan julián leonardo lorenzo lucas luis manuel marcelo marcos mario martín mateo matías
    mauricio miguel nicolás pablo paco patricio pedro rafael ramiro ramón raúl ricardo
    roberto rodrigo rubén samuel sebastián sergio simón tom tomás vicente víctor
"""
WOMEN = """
    adriana alejandra alicia amanda ana andrea ángela antonia beatriz camila carla carmen
    carolina catalina cecilia claudia cristina daniela diana elena elisa emilia emma eva
    fernanda gabriela guadalupe jimena josefina juana julia laura leticia lidia lorena lucía
    luisa manuela marcela margarita maría mariana marta mary mónica natalia noelia nuria
    patricia paula raquel rebeca rocío sandra sara silvia sofía susana teresa valentina
    valeria verónica
"""
CITIES = """
    acapulco arequipa barcelona barranquilla berlín bilbao bogotá boston cali cancún caracas
    cartagena chicago córdoba cuzco granada guadalajara guayaquil lima lisboa londres madrid
    málaga managua maracaibo medellín mérida miami monterrey montevideo parís puebla quito
    roma salamanca sevilla tegucigalpa tijuana tokio toledo valencia valparaíso veracruz
    zaragoza
"""
COUNTRIES = """
    alemania argentina australia bélgica bolivia brasil canadá chile china colombia cuba
    ecuador egipto españa francia grecia guatemala japón marruecos méxico nicaragua noruega
    panamá paraguay perú polonia portugal rusia suecia suiza turquía uruguay venezuela
"""
# «Francés» es el idioma que estudia Tom. Estos concuerdan igual, como nombre y como adjetivo.
LANGUAGES = "alemán árabe chino coreano español francés japonés portugués ruso"

REPLACEMENTS = {
    stock: others.split()
    for stocks, others in [
        ("tom tomás john", MEN),
        ("mary maría alice", WOMEN),
        ("boston tokio", CITIES),
        ("australia japón", COUNTRIES),
        ("francés", LANGUAGES),
    ]
    for stock in stocks.split()
}
# Para el retoque final: también París, Londres y los demás se cambian unos por otros.
PLACES = dict.fromkeys([*CITIES.split(), "kioto", "osaka"], CITIES.split())
PLACES |= dict.fromkeys(COUNTRIES.split(), COUNTRIES.split())


def vary(
    sentence: list[str], replacements: dict[str, list[str]], rng: np.random.Generator
) -> list[str]:
    """La oración con otros nombres. El que se repite en ella cambia siempre por el mismo."""
    chosen: dict[str, str] = {}
    for word in sentence:
        if word in replacements and word not in chosen:
            options = replacements[word]
            chosen[word] = options[rng.integers(len(options))]
    return [chosen.get(word, word) for word in sentence]
