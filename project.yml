title: zh-pipeline
description: >-
  Rebuild, evaluate and package the bundled models, or train on your own data. Run
  `spacy project run WORKFLOW`, or `spacy project run WORKFLOW . --vars.NAME VALUE`.

vars:
  # Where the parser's steps write, under corpus/, training/, metrics/ and packages/.
  name: syntax
  train: >-
    assets/treebanks/UD_Chinese-GSD/zh_gsd-ud-train.conllu
    corpus/sample/syntax/questions-train.conllu corpus/sample/syntax/speech-train.conllu
    --entities assets/treebanks/UNER_Chinese-GSD/zh_gsd-ud-train.iob2.xz
  dev: >-
    assets/treebanks/UD_Chinese-GSD/zh_gsd-ud-dev.conllu
    --entities assets/treebanks/UNER_Chinese-GSD/zh_gsd-ud-dev.iob2
  test: >-
    assets/treebanks/UD_Chinese-GSD/zh_gsd-ud-test.conllu
    --entities assets/treebanks/UNER_Chinese-GSD/zh_gsd-ud-test.iob2
  # Any folder of .txt, .jsonl and .jsonl.xz files. The quotas hold back government prose.
  text: assets/text
  quotas: >-
    --quota tw_president_news=450000 --quota tainan_city_news=450000 --quota tw_laws=260000
    --quota audrey_tang_transcripts=520000 --quota tw_legislature_gazette=300000
    --quota taiwan_md=1500000
  dictionaries: >-
    assets/lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz assets/lexicons/mcbopomofo/phrase.occ
  # More options for `spacy train`.
  teacher_options: ""
  student_options: ""
  vi_word_lists: >-
    corpus/vi/train.spacy corpus/vi/sentences.txt
    assets/lexicons/zh-vi-dicts/vi2zhwikitxt.txt assets/lexicons/zh-vi-dicts/zhm2vi.tsv
  vi_options: >-
    --nlp.lang vi --paths.train corpus/vi/train.spacy --paths.dev corpus/vi/dev.spacy
    --components.zh_segmenter.model.pretrained sentence-transformers/LaBSE
  # Fine-tuning: your CoNLL-U files.
  my_train: corpus/sample/syntax/speech-train.conllu
  my_dev: corpus/sample/syntax/speech-test.conllu
  finetune_steps: 500
  # Salience: any folder of text for the background, and your JSONL of documents with summaries.
  salience_text: assets/text
  my_summaries_train: corpus/sample/summaries/train.jsonl
  my_summaries_dev: corpus/sample/summaries/dev.jsonl
  salience_sample: 150
  # Alignment: your glossaries and translation memories, and your JSONL of true beads.
  my_memories: corpus/sample/alignment/terms.tsv
  my_glossary: corpus/sample/alignment/terms.tsv
  my_beads_train: corpus/sample/alignment/train.jsonl
  my_beads_dev: corpus/sample/alignment/dev.jsonl
  encoder: sentence-transformers/LaBSE
  # Sinica: the file of trees. The public sample is fetched to here unless the file exists.
  sinica_trees: assets/treebanks/sinica_treebank/parsed
  # More options for `spacy train`: of every transition parser, and of Sinica's segmenter and tagger.
  transition_options: ""
  sinica_tagger_options: ""
  # Speech: JSONL manifests of your recordings and their summaries. The defaults are synthetic.
  my_recordings_train: corpus/speech/synthetic/train.jsonl
  my_recordings_dev: corpus/speech/synthetic/dev.jsonl
  # Steps of each stage of the phrase paper's models, of 64 sentence pairs each.
  phrases_paper_steps: 500
  # Phrases: your parallel sentences, as TMX, TSV, CSV or XLSX.
  my_sentences_train: corpus/sample/phrases/train.tsv
  my_sentences_dev: corpus/sample/phrases/dev.tsv

directories: [assets, corpus, training, metrics, packages]

assets:
  - dest: assets/treebanks/UD_Chinese-GSD/zh_gsd-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSD/r2.16/zh_gsd-ud-train.conllu
    checksum: 945b28229a19cb263f048599c7f90cfe
  - dest: assets/treebanks/UD_Chinese-GSD/zh_gsd-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSD/r2.16/zh_gsd-ud-dev.conllu
    checksum: 902a252db439726765c06b73d22c138b
  - dest: assets/treebanks/UD_Chinese-GSD/zh_gsd-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSD/r2.16/zh_gsd-ud-test.conllu
    checksum: 7e039a2d8391beaf1d73b1552bea703a
  - dest: assets/treebanks/UD_Vietnamese-VTB/vi_vtb-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/r2.17/vi_vtb-ud-train.conllu
    checksum: 53d3e24d03a079fff39e39abec262424
  - dest: assets/treebanks/UD_Vietnamese-VTB/vi_vtb-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/r2.17/vi_vtb-ud-dev.conllu
    checksum: a29c65928f7f6407cb2dcb4061766d9a
  - dest: assets/treebanks/UD_Vietnamese-VTB/vi_vtb-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/r2.17/vi_vtb-ud-test.conllu
    checksum: 39abaf395c2e2b924631348ac0c825e8
  - dest: assets/lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz
    url: https://www.mdbg.net/chinese/export/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz
    description: CC-CEDICT, which changes daily
  - dest: assets/treebanks/UNER_Chinese-GSD
    description: Universal NER's entity labels for GSD
  - dest: assets/lexicons/mcbopomofo/phrase.occ
    description: McBopomofo's phrase counts
  - dest: assets/text
    description: Unlabelled Chinese text, a subfolder for each source
  - dest: assets/summaries
    description: Documents with their summaries, a subfolder for each genre
  - dest: assets/bitext/tatoeba
    description: Tatoeba's Chinese-English pairs, from OPUS-MT-testsets
  - dest: assets/bitext/tico19
    description: TICO-19's Chinese-English pairs
  - dest: assets/bitext/bible
    description: The Chinese Union Version beside the World English Bible
  - dest: assets/bitext/taiwan-law
    description: Taiwan's statutes and their translations
  - dest: assets/bitext/alt
    description: Chinese-Vietnamese news from the Asian Language Treebank
  - dest: assets/bitext/xcopa
    description: XCOPA's Chinese-Vietnamese pairs
  - dest: assets/lexicons/zh-vi-dicts
    description: Chinese-Vietnamese dictionaries from PanLex and Wiktionary
  - dest: assets/bitext/ntrex
    description: NTREX-128, for evaluation only
  - dest: assets/gold
    description: Gold beads and word links, for tuning and evaluation only
  - dest: assets/lexicons/hanviet
    description: Phong Phan's Sino-Vietnamese readings
  - dest: assets/lexicons/unihan
    description: Unihan's kVietnamese readings

workflows:
  all: [assets, convert, choose-text, train-teacher, label, train-student, export, evaluate, package-parser]
  parser: [convert, choose-text, train-teacher, label, train-student, export, evaluate, package-parser]
  accurate: [convert, train-teacher, accurate-export, accurate-evaluate, accurate-package]
  vietnamese: [vi-convert, vi-teacher, vi-label, vi-student, vi-bundle]
  sample: [sample-parser, salience-train, aligner-train]
  finetune: [finetune-convert, finetune-train, finetune-export]
  salience: [salience-default, salience-background, salience-svm, salience-bundle]
  salience-paper: [salience-background, salience-svm, salience-table]
  aligner: [aligner-neighbours, aligner-lexicon, aligner-tune, aligner-bundle, aligner-evaluate]
  transition: [convert, transition-train, transition-assemble]
  sinica: [sinica-convert, sinica-tagger, sinica-parser, sinica-package]
  parser-table:
    [sinica-convert, sinica-tagger, sinica-parser, sinica-paper-parsers, convert, transition-train,
    transition-paper-parsers, transition-table]
  prosody: [prosody-convert, prosody-groups, prosody-train]
  prosody-demo: [prosody-synthesize, prosody-convert, prosody-groups, prosody-train]
  aligner-vietnamese: [aligner-vietnamese-lexicon, aligner-evaluate]
  phrases-paper: [phrases-lexicons, phrases-pairs, phrases-paper-vectors, phrases-paper-model, phrases-paper-baselines, phrases-paper-table]
  phrases: [phrases-lexicons, phrases-fit, phrases-bundle, phrases-pairs, phrases-evaluate]
  phrases-translation: [phrases-lexicons, phrases-bleu]

commands:
  - name: assets
    help: Copy the assets from the folder ZH_PIPELINE_CORPORA, or else download those with a URL
    script:
      - python -m zh_pipeline.training.assets

  - name: convert
    help: Convert the treebanks to DocBins
    script:
      - python -m zh_pipeline.training.syntax convert corpus/${vars.name}/train.spacy ${vars.train}
      - python -m zh_pipeline.training.syntax convert corpus/${vars.name}/dev.spacy ${vars.dev}
      - python -m zh_pipeline.training.syntax convert corpus/${vars.name}/test.spacy ${vars.test}
    outputs:
      - corpus/${vars.name}/train.spacy
      - corpus/${vars.name}/dev.spacy
      - corpus/${vars.name}/test.spacy
    no_skip: true

  - name: choose-text
    help: Choose sentences across the genres, leaving out any that overlap dev or test
    script:
      - >-
        python -m zh_pipeline.training.syntax choose-sentences ${vars.text}
        corpus/${vars.name}/sentences.txt ${vars.quotas}
        --held-out corpus/${vars.name}/dev.spacy --held-out corpus/${vars.name}/test.spacy
    deps: ["${vars.text}", "corpus/${vars.name}/dev.spacy", "corpus/${vars.name}/test.spacy"]
    outputs: ["corpus/${vars.name}/sentences.txt"]

  - name: train-teacher
    help: Fine-tune BERT on the treebank
    script:
      - >-
        python -m spacy train configs/teacher.cfg --output training/${vars.name}/teacher
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        ${vars.teacher_options}
    deps: [configs/teacher.cfg, "corpus/${vars.name}/train.spacy", "corpus/${vars.name}/dev.spacy"]
    outputs: ["training/${vars.name}/teacher/model-best"]

  - name: label
    help: Label the sentences with the teacher, and list the words that it found
    script:
      - >-
        python -m zh_pipeline.training.syntax label training/${vars.name}/teacher/model-best
        corpus/${vars.name}/sentences.txt corpus/${vars.name}/labelled
      - >-
        python -m zh_pipeline.training.syntax build-word-lists corpus/${vars.name}/labelled
        corpus/${vars.name}/word_lists.json ${vars.dictionaries}
    deps: ["training/${vars.name}/teacher/model-best", "corpus/${vars.name}/sentences.txt"]
    outputs: ["corpus/${vars.name}/labelled", "corpus/${vars.name}/word_lists.json"]

  - name: train-student
    help: Train the small network on the teacher's guesses and the treebank
    script:
      - >-
        python -m spacy train configs/student.cfg --output training/${vars.name}/student
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --paths.labelled corpus/${vars.name}/labelled
        --paths.word_lists corpus/${vars.name}/word_lists.json ${vars.student_options}
    deps: [configs/student.cfg, "corpus/${vars.name}/labelled", "corpus/${vars.name}/train.spacy"]
    outputs: ["training/${vars.name}/student/model-last"]

  - name: export
    help: Export the student to int8 ONNX
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/${vars.name}/student/model-last
        corpus/${vars.name}/train.spacy training/${vars.name}/exported
    deps: ["training/${vars.name}/student/model-last"]
    outputs: ["training/${vars.name}/exported"]

  - name: evaluate
    help: Score the exported pipeline on the test set
    script:
      - >-
        python -m spacy evaluate training/${vars.name}/exported corpus/${vars.name}/test.spacy
        --output metrics/${vars.name}.json
    deps: ["training/${vars.name}/exported", "corpus/${vars.name}/test.spacy"]
    outputs: ["metrics/${vars.name}.json"]

  - name: package-parser
    help: Build an installable wheel of the exported pipeline
    script:
      - python -m spacy package training/${vars.name}/exported packages --name ${vars.name} --build wheel --force
    deps: ["training/${vars.name}/exported"]

  - name: bundle-parser
    help: Make the student the pipeline that zh_pipeline.load() gives
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/${vars.name}/student/model-last
        corpus/${vars.name}/train.spacy zh_pipeline/models/zh_pipeline_sm
        --card zh_pipeline/models/zh_pipeline_sm/README.md
    deps: ["training/${vars.name}/student/model-last"]

  - name: package
    help: Build a wheel of the bundled pipeline, for spacy.load("zh_pipeline_sm")
    script:
      - python -m spacy package zh_pipeline/models/zh_pipeline_sm packages --build wheel --force

  - name: accurate-export
    help: Export the teacher to ONNX
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/${vars.name}/teacher/model-best
        corpus/${vars.name}/train.spacy training/${vars.name}/accurate
        --no-int8 --card configs/accurate-card.md
    deps: ["training/${vars.name}/teacher/model-best", configs/accurate-card.md]
    outputs: ["training/${vars.name}/accurate"]

  - name: accurate-evaluate
    help: Score the exported teacher on the test set
    script:
      - >-
        python -m spacy evaluate training/${vars.name}/accurate corpus/${vars.name}/test.spacy
        --output metrics/${vars.name}_accurate.json
    deps: ["training/${vars.name}/accurate", "corpus/${vars.name}/test.spacy"]
    outputs: ["metrics/${vars.name}_accurate.json"]

  - name: accurate-package
    help: Build a wheel of the exported teacher, for spacy.load("zh_pipeline_accurate")
    script:
      - >-
        python -m spacy package training/${vars.name}/accurate packages
        --name pipeline_accurate --build wheel --force
    deps: ["training/${vars.name}/accurate"]

  - name: vi-convert
    help: Convert the Vietnamese treebank, and gather text and syllables
    script:
      - python -m zh_pipeline.training.syntax convert corpus/vi/train.spacy assets/treebanks/UD_Vietnamese-VTB/vi_vtb-ud-train.conllu
      - python -m zh_pipeline.training.syntax convert corpus/vi/dev.spacy assets/treebanks/UD_Vietnamese-VTB/vi_vtb-ud-dev.conllu
      - python -m zh_pipeline.training.syntax convert corpus/vi/test.spacy assets/treebanks/UD_Vietnamese-VTB/vi_vtb-ud-test.conllu
      - >-
        python -m zh_pipeline.training.syntax vietnamese-text corpus/vi/sentences.txt
        assets/bitext/alt/train.zh-vi.tsv.xz assets/bitext/xcopa/zh-vi.tsv assets/bitext/tatoeba/zh-vi.tsv
      - python -m zh_pipeline.training.syntax vietnamese-word-lists corpus/vi/syllables.json ${vars.vi_word_lists}
    deps: [assets/treebanks/UD_Vietnamese-VTB, assets/bitext/alt]
    outputs: [corpus/vi/train.spacy, corpus/vi/sentences.txt, corpus/vi/syllables.json]

  - name: vi-teacher
    help: Fine-tune eight layers of LaBSE on the Vietnamese treebank
    script:
      - >-
        python -m spacy train configs/teacher.cfg --output training/vi/teacher ${vars.vi_options}
        --paths.word_lists corpus/vi/syllables.json --components.zh_segmenter.model.depth 8
        --training.batcher.characters 2000 --training.max_steps 650 --training.eval_frequency 325
        --training.optimizer.learn_rate.warmup_steps 60
    deps: [configs/teacher.cfg, corpus/vi/train.spacy, corpus/vi/syllables.json]
    outputs: [training/vi/teacher/model-best]

  - name: vi-label
    help: Label the Vietnamese sentences with that teacher, and list the words that it found
    script:
      - >-
        python -m zh_pipeline.training.syntax label training/vi/teacher/model-best
        corpus/vi/sentences.txt corpus/vi/labelled
      - >-
        python -m zh_pipeline.training.syntax vietnamese-word-lists corpus/vi/word_lists.json
        ${vars.vi_word_lists} --labelled corpus/vi/labelled
    deps: [training/vi/teacher/model-best, corpus/vi/sentences.txt]
    outputs: [corpus/vi/labelled, corpus/vi/word_lists.json]

  - name: vi-student
    help: Train the small Vietnamese network
    script:
      - >-
        python -m spacy train configs/student.cfg --output training/vi/student ${vars.vi_options}
        --paths.word_lists corpus/vi/word_lists.json --paths.labelled corpus/vi/labelled
        --components.zh_segmenter.model.width 128 --components.zh_segmenter.model.unit_rows 8192
        --components.zh_segmenter.model.bigram_rows 30011 --components.zh_segmenter.model.bigram_width 32
        --components.zh_parser.model.width 128 --training.batcher.characters 8000
        --training.max_steps 3000 --training.eval_frequency 500
    deps: [configs/student.cfg, corpus/vi/labelled]
    outputs: [training/vi/student/model-last]

  - name: vi-bundle
    help: Export the Vietnamese student into the package, and score it on the test set
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/vi/student/model-last corpus/vi/train.spacy
        zh_pipeline/models/vi_pipeline_sm --card zh_pipeline/models/vi_pipeline_sm/README.md
      - python -m spacy evaluate zh_pipeline/models/vi_pipeline_sm corpus/vi/test.spacy --output metrics/vi.json
    deps: [training/vi/student/model-last]

  - name: sample-parser
    help: Run every step of the parser workflow on corpus/sample/, with tiny networks and no download
    script:
      - >-
        python -m spacy project run parser . --vars.name sample_parser
        --vars.train corpus/sample/syntax/questions-train.conllu
        --vars.dev corpus/sample/syntax/speech-test.conllu
        --vars.test corpus/sample/syntax/questions-test.conllu
        --vars.text corpus/sample/syntax/text --vars.dictionaries corpus/sample/syntax/words.txt
        --vars.teacher_options " --components.zh_segmenter.model.pretrained null
        --components.zh_segmenter.model.width 64 --components.zh_segmenter.model.depth 1
        --components.zh_parser.model.width 64 --training.optimizer.learn_rate.warmup_steps 2
        --training.max_steps 40 --training.eval_frequency 20"
        --vars.student_options " --components.zh_segmenter.model.pretrained null
        --components.zh_segmenter.model.width 64 --components.zh_segmenter.model.bigram_rows 2003
        --components.zh_parser.model.width 64 --training.optimizer.learn_rate.warmup_steps 2
        --corpora.train.gold_share 0.7 --training.max_steps 60 --training.eval_frequency 30"

  - name: finetune-convert
    help: Convert your CoNLL-U files
    script:
      - python -m zh_pipeline.training.syntax convert corpus/finetune/train.spacy "${vars.my_train}"
      - python -m zh_pipeline.training.syntax convert corpus/finetune/dev.spacy "${vars.my_dev}"
    outputs: [corpus/finetune/train.spacy, corpus/finetune/dev.spacy]
    no_skip: true

  - name: finetune-train
    help: Train on from the bundled weights
    script:
      - >-
        python -m spacy train configs/student.cfg --output training/finetune/student
        --paths.train corpus/finetune/train.spacy --paths.dev corpus/finetune/dev.spacy
        --paths.start_from bundled --paths.labelled null --paths.word_lists null
        --training.max_epochs 0 --training.max_steps ${vars.finetune_steps}
        --training.eval_frequency 25 --training.batcher.characters 500 --training.dropout 0.2
        --training.optimizer.learn_rate.rate 0.0005 --training.optimizer.learn_rate.warmup_steps 10
    deps: [configs/student.cfg, corpus/finetune/train.spacy, corpus/finetune/dev.spacy]
    outputs: [training/finetune/student/model-best]

  - name: finetune-export
    help: Export your model to training/finetune/exported
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/finetune/student/model-best
        corpus/finetune/train.spacy training/finetune/exported
    deps: [training/finetune/student/model-best]
    outputs: [training/finetune/exported]

  - name: salience-default
    help: Train the default summarizer from scratch
    script:
      - python -m zh_pipeline.training.salience default assets training/salience/default
    deps: [assets/summaries, assets/text, assets/lexicons/cc-cedict]
    outputs: [training/salience/default]

  - name: salience-background
    help: Build the background model and the four embeddings from a folder of text
    script:
      - python -m zh_pipeline.training.salience segment ${vars.salience_text} corpus/salience/words.jsonl
      - python -m zh_pipeline.training.salience background corpus/salience/words.jsonl training/salience/background
    deps: ["${vars.salience_text}"]
    outputs: [training/salience/background/counts.npz, training/salience/background/pv-dm.npz]

  - name: salience-svm
    help: Train the paper's three SVMs, and add them to the background folder
    script:
      - python -m zh_pipeline.training.salience svm assets training/salience/background
    deps: [assets/summaries, training/salience/background/counts.npz]
    outputs: [training/salience/background/svm.npz]

  - name: salience-bundle
    help: Copy the summarizer's models into the package
    script:
      - python -m zh_pipeline.training.salience bundle training/salience/default training/salience/background
    no_skip: true

  - name: salience-table
    help: Print the ROUGE of every summarization method beside sumy's
    script:
      - >-
        python -m zh_pipeline.training.salience compare assets metrics/salience_table.json
        --background training/salience/background --sample ${vars.salience_sample}
    no_skip: true

  - name: salience-train
    help: Train the summarizer on your documents and summaries, and score it
    script:
      - python -m zh_pipeline.training.salience convert ${vars.my_summaries_train} corpus/salience/train.spacy
      - python -m zh_pipeline.training.salience convert ${vars.my_summaries_dev} corpus/salience/dev.spacy
      - >-
        python -m spacy train configs/salience.cfg --output training/salience/mine
        --paths.train corpus/salience/train.spacy --paths.dev corpus/salience/dev.spacy
      - >-
        python -m spacy evaluate training/salience/mine/model-best corpus/salience/dev.spacy
        --output metrics/salience_mine.json
    no_skip: true

  - name: aligner-neighbours
    help: Find the English words that the encoder puts nearest to each Chinese word
    script:
      - >-
        python -m zh_pipeline.training.alignment neighbours training/alignment/neighbours.npz
        --corpora assets --encoder ${vars.encoder}
    deps: [assets/lexicons/cc-cedict, assets/lexicons/mcbopomofo/phrase.occ]
    outputs: [training/alignment/neighbours.npz]

  - name: aligner-lexicon
    help: Build the English lexicon
    script:
      - >-
        python -m zh_pipeline.training.alignment lexicon training/alignment/neighbours.npz
        training/alignment/en.lexicon --corpora assets
    deps: [training/alignment/neighbours.npz, assets/bitext]
    outputs: [training/alignment/en.lexicon]

  - name: aligner-tune
    help: Fit the weights of the bead search
    script:
      - >-
        python -m zh_pipeline.training.alignment tune training/alignment/en.lexicon
        training/alignment/beads.json --corpora assets --encoder ${vars.encoder}
    deps: [training/alignment/en.lexicon, assets/gold]
    outputs: [training/alignment/beads.json]

  - name: aligner-bundle
    help: Copy the lexicon and the weights into the package
    script:
      - python -m zh_pipeline.training.alignment bundle training/alignment
    no_skip: true

  - name: aligner-evaluate
    help: Score beads, confidence and word links
    script:
      - python -m zh_pipeline.training.alignment evaluate metrics/alignment.json --corpora assets
    no_skip: true

  - name: aligner-paper
    help: Print the paper's comparison of joint alignment with its baselines
    script:
      - python -m zh_pipeline.training.alignment compare metrics/alignment_paper.json --corpora assets
    no_skip: true

  - name: aligner-learn
    help: Improve the lexicon with your glossaries and translation memories, for --lexicon
    script:
      - python -m zh_pipeline.training.alignment learn ${vars.my_memories} -o training/alignment/mine.lexicon
    no_skip: true

  - name: aligner-train
    help: Make a pipeline that has learned from your beads and glossary, and score it
    script:
      - python -m zh_pipeline.training.alignment convert ${vars.my_beads_train} corpus/alignment/train.spacy
      - python -m zh_pipeline.training.alignment convert ${vars.my_beads_dev} corpus/alignment/dev.spacy
      - >-
        python -m spacy train configs/aligner.cfg --output training/alignment/mine
        --paths.train corpus/alignment/train.spacy --paths.dev corpus/alignment/dev.spacy
        --paths.glossary ${vars.my_glossary}
      - >-
        python -m spacy evaluate training/alignment/mine/model-last corpus/alignment/dev.spacy
        --output metrics/alignment_mine.json
    no_skip: true

  - name: transition-train
    help: Train the stack-GRU on the converted treebank's words and tags
    script:
      - >-
        python -m spacy train configs/transition.cfg --output training/${vars.name}/stack-gru
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        ${vars.transition_options}
    deps: [configs/transition.cfg, "corpus/${vars.name}/train.spacy"]
    outputs: ["training/${vars.name}/stack-gru/model-best"]

  - name: transition-assemble
    help: Export it behind the bundled segmenter and tagger, for `parse --beam` and `--n-best`
    script:
      - >-
        python -m zh_pipeline.training.transition assemble training/${vars.name}/stack-gru/model-best
        corpus/${vars.name}/train.spacy training/${vars.name}/transition
    deps: ["training/${vars.name}/stack-gru/model-best"]
    outputs: ["training/${vars.name}/transition"]

  - name: transition-paper-parsers
    help: Train the MLP on the converted treebank
    script:
      - >-
        python -m spacy train configs/transition.cfg --output training/${vars.name}/mlp
        --paths.train corpus/${vars.name}/train.spacy --paths.dev corpus/${vars.name}/dev.spacy
        --components.zh_transition_parser.model.@architectures zh_pipeline.TransitionMlp.v1
        ${vars.transition_options}
    deps: [configs/transition.cfg, "corpus/${vars.name}/train.spacy"]
    outputs: ["training/${vars.name}/mlp/model-best"]

  - name: sinica-convert
    help: Fetch and convert the Sinica sample (CC BY-NC-SA, so for non-commercial use only)
    script:
      - python -m zh_pipeline.training.transition fetch-sinica "${vars.sinica_trees}"
      - python -m zh_pipeline.training.transition convert-sinica "${vars.sinica_trees}" corpus/sinica
      - >-
        python -m zh_pipeline.training.syntax convert corpus/sinica/train.spacy
        corpus/sinica/train.conllu corpus/sinica/varied.conllu
      - python -m zh_pipeline.training.syntax convert corpus/sinica/dev.spacy corpus/sinica/dev.conllu
      - python -m zh_pipeline.training.syntax convert corpus/sinica/test.spacy corpus/sinica/test.conllu
    outputs: [corpus/sinica/train.spacy, corpus/sinica/dev.spacy, corpus/sinica/test.spacy]
    no_skip: true

  - name: sinica-tagger
    help: Train the segmenter and the graph parser on Sinica, from the bundled weights
    script:
      - python -m zh_pipeline.training.transition forget-labels training/sinica/start
      - >-
        python -m spacy train configs/student.cfg --output training/sinica/graph
        --paths.train corpus/sinica/train.spacy --paths.dev corpus/sinica/dev.spacy
        --paths.start_from training/sinica/start --paths.labelled null --paths.word_lists null
        --components.zh_segmenter.unit clause --training.max_epochs 0 --training.max_steps 1500
        --training.eval_frequency 250 --training.batcher.characters 1500 --training.dropout 0.33
        --training.optimizer.learn_rate.rate 0.002 --training.optimizer.learn_rate.warmup_steps 50
        ${vars.sinica_tagger_options}
      - >-
        python -m zh_pipeline.training.syntax export training/sinica/graph/model-last
        corpus/sinica/train.spacy training/sinica/tagger
    deps: [configs/student.cfg, corpus/sinica/train.spacy]
    outputs: [training/sinica/tagger]

  - name: sinica-parser
    help: Train a transition parser on Sinica
    script:
      - >-
        python -m spacy train configs/transition.cfg --output training/sinica/bilstm
        --paths.train corpus/sinica/train.spacy --paths.dev corpus/sinica/dev.spacy
        --components.zh_transition_parser.model.context_depth 2 --training.dropout 0.3
        --training.max_steps 1500 ${vars.transition_options}
    deps: [configs/transition.cfg, corpus/sinica/train.spacy]
    outputs: [training/sinica/bilstm/model-best]

  - name: sinica-package
    help: Build the wheel zh_sinica, which is CC BY-NC-SA like the sample, and so is never bundled
    script:
      - >-
        python -m zh_pipeline.training.transition assemble training/sinica/bilstm/model-best
        corpus/sinica/train.spacy training/sinica/pipeline --tagger training/sinica/tagger
        --standby --sinica
      - python -m spacy package training/sinica/pipeline packages --name sinica --build wheel --force
    deps: [training/sinica/tagger, training/sinica/bilstm/model-best]

  - name: sinica-paper-parsers
    help: Train the paper's MLP and stack-GRU on Sinica
    script:
      - >-
        python -m spacy train configs/transition.cfg --output training/sinica/mlp
        --paths.train corpus/sinica/train.spacy --paths.dev corpus/sinica/dev.spacy
        --components.zh_transition_parser.model.@architectures zh_pipeline.TransitionMlp.v1
        ${vars.transition_options}
      - >-
        python -m spacy train configs/transition.cfg --output training/sinica/stack-gru
        --paths.train corpus/sinica/train.spacy --paths.dev corpus/sinica/dev.spacy
        ${vars.transition_options}
    deps: [configs/transition.cfg, corpus/sinica/train.spacy]
    outputs: [training/sinica/mlp/model-best, training/sinica/stack-gru/model-best]

  - name: transition-table
    help: Print the paper's table, for Sinica and for GSD
    script:
      - >-
        python -m zh_pipeline.training.transition table corpus/sinica/test.spacy
        MLP=training/sinica/mlp/model-best Stack-GRU=training/sinica/stack-gru/model-best
        "BiLSTM + stack-GRU=training/sinica/bilstm/model-best"
        --tagger training/sinica/tagger --no-final-mark --output metrics/parsers-sinica.txt
      - >-
        python -m zh_pipeline.training.transition table corpus/${vars.name}/test.spacy
        MLP=training/${vars.name}/mlp/model-best Stack-GRU=training/${vars.name}/stack-gru/model-best
        --output metrics/parsers-${vars.name}.txt
    no_skip: true

  - name: speech-breaks
    help: Train and bundle the model that finds commas and stops in text that has none
    script:
      - python -m zh_pipeline.training.speech breaks assets
    deps: [assets/text]
    no_skip: true

  - name: speech-errors
    help: Print the ROUGE of every summarization method under simulated recognition errors
    script:
      - >-
        python -m zh_pipeline.training.speech errors assets metrics/speech_errors.json
        --background training/salience/background --sample 75
    no_skip: true

  - name: prosody-synthesize
    help: Make synthetic talks whose key sentences are stressed
    script:
      - python -m zh_pipeline.training.speech synthesize corpus/sample/summaries/train.jsonl corpus/speech/synthetic/train.jsonl
      - python -m zh_pipeline.training.speech synthesize corpus/sample/summaries/train.jsonl corpus/speech/synthetic/dev.jsonl --seed 1
    outputs: [corpus/speech/synthetic]

  - name: prosody-convert
    help: Transcribe your recordings where need be, and measure their prosody
    script:
      - python -m zh_pipeline.training.speech convert ${vars.my_recordings_train} corpus/speech/train.spacy
      - python -m zh_pipeline.training.speech convert ${vars.my_recordings_dev} corpus/speech/dev.spacy
    no_skip: true

  - name: prosody-groups
    help: Print the ROUGE of the SVM with each group of features
    script:
      - python -m zh_pipeline.training.speech groups corpus/speech/train.spacy corpus/speech/dev.spacy metrics/prosody_groups.json
    no_skip: true

  - name: prosody-train
    help: Train the SVM with prosody, as a pipeline for --model
    script:
      - >-
        python -m spacy train configs/prosody.cfg --output training/speech/mine
        --paths.train corpus/speech/train.spacy --paths.dev corpus/speech/dev.spacy
    no_skip: true

  - name: aligner-vietnamese-lexicon
    help: Build the Vietnamese lexicon, and copy it into the package
    script:
      - python -m zh_pipeline.training.alignment vietnamese-lexicon training/alignment/vi.lexicon --corpora assets
      - python -m zh_pipeline.training.alignment bundle training/alignment --language vi
    deps: [zh_pipeline/models/alignment/en.lexicon, assets/bitext, assets/lexicons]
    outputs: [training/alignment/vi.lexicon]

  - name: phrases-paper-vectors
    help: Train Chinese and Vietnamese word vectors
    script:
      - python -m zh_pipeline.training.phrases_paper vectors training/phrases-paper/vectors --corpora assets
    deps: [assets/bitext/alt]
    outputs: [training/phrases-paper/vectors]

  - name: phrases-paper-model
    help: Pre-train the paper's model, then fine-tune it without and with hard negatives
    script:
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/pretrained/context
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.word_vectors training/phrases-paper/vectors --training.max_steps ${vars.phrases_paper_steps}
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/context
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.start_from training/phrases-paper/pretrained/context/model-last --training.max_steps ${vars.phrases_paper_steps}
        --components.zh_phrase_aligner.classifier.stage classifier
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/context-hard
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.start_from training/phrases-paper/pretrained/context/model-last --training.max_steps ${vars.phrases_paper_steps}
        --components.zh_phrase_aligner.classifier.stage classifier
        --components.zh_phrase_aligner.classifier.hard_negatives true
    deps: [corpus/phrases/train.spacy, training/phrases-paper/vectors, configs/phrases_autoencoder.cfg]
    outputs: [training/phrases-paper/context, training/phrases-paper/context-hard]

  - name: phrases-paper-baselines
    help: Train the SVM, the plain autoencoder, and the one that sees no sentence
    script:
      - >-
        python -m spacy train configs/phrases_svm.cfg --output training/phrases-paper/svm
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.lexicon corpus/phrases/held-out.lexicon
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/pretrained/autoencoder
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.word_vectors training/phrases-paper/vectors --training.max_steps ${vars.phrases_paper_steps}
        --components.zh_phrase_aligner.classifier.context false
        --components.zh_phrase_aligner.classifier.alpha 1.0
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/autoencoder
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.start_from training/phrases-paper/pretrained/autoencoder/model-last --training.max_steps ${vars.phrases_paper_steps}
        --components.zh_phrase_aligner.classifier.stage classifier
        --components.zh_phrase_aligner.classifier.context false
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/pretrained/no-context
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.word_vectors training/phrases-paper/vectors --training.max_steps ${vars.phrases_paper_steps}
        --components.zh_phrase_aligner.classifier.context false
      - >-
        python -m spacy train configs/phrases_autoencoder.cfg --output training/phrases-paper/no-context
        --paths.train corpus/phrases/train.spacy --paths.dev corpus/phrases/dev.spacy
        --paths.start_from training/phrases-paper/pretrained/no-context/model-last --training.max_steps ${vars.phrases_paper_steps}
        --components.zh_phrase_aligner.classifier.stage classifier
        --components.zh_phrase_aligner.classifier.context false
    deps: [corpus/phrases/train.spacy, training/phrases-paper/vectors, configs/phrases_autoencoder.cfg]
    outputs: [training/phrases-paper/svm, training/phrases-paper/autoencoder, training/phrases-paper/no-context]

  - name: phrases-paper-table
    help: Print the paper's comparison of pair classifiers, on ALT test
    script:
      - >-
        python -m zh_pipeline.training.phrases_paper table corpus/phrases/test.spacy metrics/phrases-paper.json
        training/phrases-paper/svm training/phrases-paper/autoencoder training/phrases-paper/no-context
        training/phrases-paper/context training/phrases-paper/context-hard
    no_skip: true

  - name: phrases-lexicons
    help: Build two Vietnamese lexicons that have seen only parts of ALT's first half
    script:
      - python -m zh_pipeline.training.phrases lexicons corpus/phrases --corpora assets
    deps: [assets/bitext, assets/lexicons]
    outputs: [corpus/phrases/held-out.lexicon, corpus/phrases/first-half.lexicon]

  - name: phrases-pairs
    help: Label true and false phrase pairs in ALT
    script:
      - >-
        python -m zh_pipeline.training.phrases pairs corpus/phrases --corpora assets
        --encoder ${vars.encoder}
    deps: [corpus/phrases/first-half.lexicon, assets/bitext/alt]
    outputs: [corpus/phrases/train.spacy, corpus/phrases/dev.spacy, corpus/phrases/test.spacy]

  - name: phrases-fit
    help: Train the default sentence matcher and phrase classifier
    script:
      - >-
        python -m zh_pipeline.training.phrases fit corpus/phrases training/phrases/default
        --corpora assets --encoder ${vars.encoder}
    deps: [corpus/phrases/held-out.lexicon, corpus/phrases/first-half.lexicon, assets/bitext]
    outputs: [training/phrases/default]

  - name: phrases-bundle
    help: Copy the two networks into the package
    script:
      - python -m zh_pipeline.training.phrases bundle training/phrases/default
    no_skip: true

  - name: phrases-evaluate
    help: Score document and sentence matching, candidates, the classifier and the mined pairs
    script:
      - >-
        python -m zh_pipeline.training.phrases evaluate metrics/phrases.json --corpora assets
        --labelled corpus/phrases/test.spacy
    no_skip: true

  - name: phrases-bleu
    help: Translate ALT test with and without the pairs mined from half of ALT train
    script:
      - python -m zh_pipeline.training.phrases bleu corpus/phrases metrics/phrases_bleu.json --corpora assets
    no_skip: true

  - name: phrases-train
    help: Tune the default phrase classifier on your parallel sentences, and score it
    script:
      - python -m zh_pipeline.training.phrases convert ${vars.my_sentences_train} corpus/phrases/mine-train.spacy --proposed
      - python -m zh_pipeline.training.phrases convert ${vars.my_sentences_dev} corpus/phrases/mine-dev.spacy
      - >-
        python -m spacy train configs/phrases.cfg --output training/phrases/mine
        --paths.train corpus/phrases/mine-train.spacy --paths.dev corpus/phrases/mine-dev.spacy
      - >-
        python -m spacy evaluate training/phrases/mine/model-last corpus/phrases/mine-dev.spacy
        --output metrics/phrases_mine.json
    no_skip: true
