"""The systems of the GREC shared tasks (Belz et al. 2010, sections 7.1 and 8.1).

Their code is lost, and the chapter leaves these points open:

- Sentences are split at punctuation. Every proper noun counts as a named entity, and a sentence's
  first verb as its main verb.
- A slot inside an expression, such as "his" in "his brother", gets a pronoun if its entity was
  mentioned before and a name otherwise, from every system.
- CNTS-Prop-s has five classifiers, one for each subdomain, though the chapter speaks of four.
- IS-G's position features are the place in the text and the place in the sentence.
- UDel ignores grammatical case when it picks the words. The chapter's rule does not mention case,
  which fits its low string accuracy on GREC-NEG.
"""
