recipe: default.v1
assistant_id: restaurant_finder
language: en

# Nothing here is a neural network, so Rasa's part trains in seconds.
pipeline:
  - name: WhitespaceTokenizer
  - name: RegexEntityExtractor
  - name: EntitySynonymMapper
  - name: RegexFeaturizer
  - name: CountVectorsFeaturizer
    max_ngram: 2
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 3
    max_ngram: 4
  - name: LogisticRegressionClassifier
  - name: FallbackClassifier
    threshold: 0.3
    ambiguity_threshold: 0.02

policies:
  - name: MemoizationPolicy
  - name: RulePolicy
