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
    --quota tw_president_news=600000 --quota tainan_city_news=600000 --quota tw_laws=350000
    --quota audrey_tang_transcripts=700000 --quota tw_legislature_gazette=400000
  dictionaries: >-
    assets/lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz assets/lexicons/mcbopomofo/phrase.occ
  # More options for `spacy train`.
  teacher_options: ""
  student_options: ""
  # Fine-tuning: your CoNLL-U files.
  my_train: corpus/sample/syntax/speech-train.conllu
  my_dev: corpus/sample/syntax/speech-test.conllu
  finetune_steps: 500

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
  - dest: assets/lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz
    url: https://www.mdbg.net/chinese/export/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz
    description: CC-CEDICT, which changes daily
  - dest: assets/treebanks/UNER_Chinese-GSD
    description: Universal NER's entity labels for GSD
  - dest: assets/lexicons/mcbopomofo/phrase.occ
    description: McBopomofo's phrase counts
  - dest: assets/text
    description: Unlabelled Chinese text, a subfolder for each source

workflows:
  all: [assets, convert, choose-text, train-teacher, label, train-student, export, evaluate, package]
  parser: [convert, choose-text, train-teacher, label, train-student, export, evaluate, package]
  sample: [sample-parser]
  finetune: [finetune-convert, finetune-train, finetune-export]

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
    outputs: ["training/${vars.name}/student/model-best"]

  - name: export
    help: Export the student to int8 ONNX
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/${vars.name}/student/model-best
        corpus/${vars.name}/train.spacy training/${vars.name}/exported
    deps: ["training/${vars.name}/student/model-best"]
    outputs: ["training/${vars.name}/exported"]

  - name: evaluate
    help: Score the exported pipeline on the test set
    script:
      - >-
        python -m spacy evaluate training/${vars.name}/exported corpus/${vars.name}/test.spacy
        --output metrics/${vars.name}.json
    deps: ["training/${vars.name}/exported", "corpus/${vars.name}/test.spacy"]
    outputs: ["metrics/${vars.name}.json"]

  - name: package
    help: Build an installable wheel of the exported pipeline
    script:
      - python -m spacy package training/${vars.name}/exported packages --name ${vars.name} --build wheel --force
    deps: ["training/${vars.name}/exported"]

  - name: bundle-parser
    help: Make the student the pipeline that zh_pipeline.load() gives
    script:
      - >-
        python -m zh_pipeline.training.syntax export training/${vars.name}/student/model-best
        corpus/${vars.name}/train.spacy zh_pipeline/models/zh_pipeline_sm
        --card zh_pipeline/models/zh_pipeline_sm/README.md
    deps: ["training/${vars.name}/student/model-best"]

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
    deps: ["${vars.my_train}", "${vars.my_dev}"]
    outputs: [corpus/finetune/train.spacy, corpus/finetune/dev.spacy]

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
