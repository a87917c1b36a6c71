# The corpora that folds can name, as `corpus/domain`. docs/data.md describes the keys.

starter:
  credit: Written for Hardshot, and model-labelled.
  terms: Apache-2.0.
  files:
    - {path: data/starter/clinic.txt, domain: clinic, format: inline}
    - {path: data/starter/jobs.txt, domain: jobs, format: inline}
    - {path: data/starter/recipes.txt, domain: recipes, format: inline}
    - {path: data/starter/shopping.txt, domain: shopping, format: inline}
    - {path: data/starter/sports.txt, domain: sports, format: inline}
    - {path: data/starter/travel.txt, domain: travel, format: inline}

snips:
  credit: >-
    The custom-intent benchmark of Snips (Coucke et al., 2018), written by crowd workers.
    Episodes sampled by Hou et al. (2020).
  terms: Sentences CC0; episodes Apache-2.0.
  types:
    poi: {name: point of interest}
    geographic_poi: {name: geographic point of interest}
  files:
    - path: hou2020/xval_snips/snips_test_1.json
      domain: GetWeather
      format: episodes
      shots: 1
      sha256: 537ab086cf425318e19cdfccc3a709dddbd0a9fb048fd7dc9dcb1ed1af16e666
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_1.json
    - path: hou2020/xval_snips_shot_5/snips-test-1-shot-5.json
      domain: GetWeather
      format: episodes
      shots: 5
      sha256: 83d75cf7c4cfe8a5831c63a37e2edfbd09e778f3d082f64f615809ec65dca7f5
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-1-shot-5.json
    - path: hou2020/xval_snips/snips_test_2.json
      domain: PlayMusic
      format: episodes
      shots: 1
      sha256: bcc4dbd7e8d6433482acd69dc68f916a67c75fed39c87fa4dfd4f25803fd4f1c
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_2.json
    - path: hou2020/xval_snips_shot_5/snips-test-2-shot-5.json
      domain: PlayMusic
      format: episodes
      shots: 5
      sha256: e25f50ac4b4a333c66fca47caeae922ed7b45719061846ad3ffb64cccdae8eda
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-2-shot-5.json
    - path: hou2020/xval_snips/snips_test_3.json
      domain: AddToPlaylist
      format: episodes
      shots: 1
      sha256: b58306210480d4879833f0557744bade2046f50c1d70b534ab5acbb0df23691d
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_3.json
    - path: hou2020/xval_snips_shot_5/snips-test-3-shot-5.json
      domain: AddToPlaylist
      format: episodes
      shots: 5
      sha256: 7f5bf02c85cf561bfdacd41da0ab9408368f81043afd807e0a20d790a0e4f984
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-3-shot-5.json
    - path: hou2020/xval_snips/snips_test_4.json
      domain: RateBook
      format: episodes
      shots: 1
      sha256: 22fb31f644d223735578395a6dc6ac9e67dd5ba9ea252984340caa3ed24631c3
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_4.json
    - path: hou2020/xval_snips_shot_5/snips-test-4-shot-5.json
      domain: RateBook
      format: episodes
      shots: 5
      sha256: ea2f24cb0f7677b2012e1bef7de96db77567bcffe0aab881f79f55269a67ebdd
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-4-shot-5.json
    - path: hou2020/xval_snips/snips_test_5.json
      domain: SearchScreeningEvent
      format: episodes
      shots: 1
      sha256: 711c12a9729908573945c0e3847d8c492187f2b6ecb56bfb4c9a4982ae715f8c
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_5.json
    - path: hou2020/xval_snips_shot_5/snips-test-5-shot-5.json
      domain: SearchScreeningEvent
      format: episodes
      shots: 5
      sha256: 0e9cd5772310dc7243052ae0d3f07703964dfb55c05c46469e4834f2f82edbd3
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-5-shot-5.json
    - path: hou2020/xval_snips/snips_test_6.json
      domain: BookRestaurant
      format: episodes
      shots: 1
      sha256: d03b903d3f5e919fc603c83f61604f8ee7e6208d2b516912f7630e9c5d13f854
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_6.json
    - path: hou2020/xval_snips_shot_5/snips-test-6-shot-5.json
      domain: BookRestaurant
      format: episodes
      shots: 5
      sha256: 2ea477f53c0c1ae293a8db2acb5b0b49948c94d381e385640c5465ce62da37ee
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-6-shot-5.json
    - path: hou2020/xval_snips/snips_test_7.json
      domain: SearchCreativeWork
      format: episodes
      shots: 1
      sha256: 269d85f0c7b0fc4b853fedb18b16240772cb371f499c0b96f9f14d1ff31d34f6
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips/snips_test_7.json
    - path: hou2020/xval_snips_shot_5/snips-test-7-shot-5.json
      domain: SearchCreativeWork
      format: episodes
      shots: 5
      sha256: 16de59433217b29787ff3d9f18bb5dcdc6a48eb195974218015397873bac19d1
      url: https://raw.githubusercontent.com/AtmaHou/PromptSlotTagging/5926b0fe12c8c9e8c075739a9b1bd898d77f4ad2/original_data/snips/xval_snips_shot_5/snips-test-7-shot-5.json

cross-dataset:
  credit: >-
    News is CoNLL-2003 (Tjong Kim Sang and De Meulder, 2003), Wiki is GUM (Zeldes, 2017), and
    SocialMedia is WNUT17 (Derczynski et al., 2017). Episodes sampled by Hou et al. (2020).
  terms: >-
    Do not redistribute. News is Reuters' copyright, for research under its agreement with NIST.
    Wiki's annotations are CC BY 4.0, and its texts CC BY, BY-SA or BY-NC-SA. SocialMedia is
    CC BY 4.0. The episodes are Apache-2.0.
  types:
    LOC: {name: location}
    MISC: {name: miscellaneous}
    ORG: {name: organization}
    PER: {name: person}
  files:
    - path: hou2020/xval_ner/ner_test_1.json
      domain: News
      format: episodes
      shots: 1
      sha256: 912fc9d99efabd0192e163650d1e3661304e5f9cfefed69ddc413e19ffd74125
      url: https://raw.githubusercontent.com/ucasyangfengyi/LFETAN/51e6388f682ede8c182298191d58dbfede6a1e54/data/xval_ner_shot_1_out_1/test.json
    - path: hou2020/xval_ner_shot_5/ner-test-1-shot-5.json
      domain: News
      format: episodes
      shots: 5
      sha256: fec38f8d7b90a24789e3c7c0761cb5d86a4fb386de3c9747a4afc7db0dbf6dfa
      url: https://raw.githubusercontent.com/ucasyangfengyi/LFETAN/51e6388f682ede8c182298191d58dbfede6a1e54/data/xval_ner_shot_5_out_1/test.json
    - path: hou2020/xval_ner/ner_test_2.json
      domain: Wiki
      format: episodes
      shots: 1
      sha256: c6b21441958543f4076d6f202815ae68b17e828f6fbceb54ae43684349d12e85
      url: https://raw.githubusercontent.com/ucasyangfengyi/LFETAN/51e6388f682ede8c182298191d58dbfede6a1e54/data/xval_ner_shot_1_out_2/test.json
    - path: hou2020/xval_ner_shot_5/ner-test-2-shot-5.json
      domain: Wiki
      format: episodes
      shots: 5
      sha256: c17ba7e48b93e92c0c54acc9d8ce600cd8bca9272b5f01aed7bc46c994533835
      url: https://raw.githubusercontent.com/ucasyangfengyi/LFETAN/51e6388f682ede8c182298191d58dbfede6a1e54/data/xval_ner_shot_5_out_2/test.json
    - path: hou2020/xval_ner/ner_test_3.json
      domain: SocialMedia
      format: episodes
      shots: 1
      sha256: c295cdab9b359417fa05f9cab5b4bafd0f6d01e5a7164c77243532969e218ebf
      url: https://raw.githubusercontent.com/ucasyangfengyi/LFETAN/51e6388f682ede8c182298191d58dbfede6a1e54/data/xval_ner_shot_1_out_3/test.json
    - path: hou2020/xval_ner_shot_5/ner-test-3-shot-5.json
      domain: SocialMedia
      format: episodes
      shots: 5
      sha256: 0a25af9e987958499c593381dec1be10fa74756a5193c445911f39cbe8a421f3
      url: https://raw.githubusercontent.com/ucasyangfengyi/LFETAN/51e6388f682ede8c182298191d58dbfede6a1e54/data/xval_ner_shot_5_out_3/test.json

fewnerd:
  credit: >-
    Few-NERD (Ding et al., 2021): Wikipedia, labelled by its authors' annotators. This is a third
    party's BIO conversion (antonioloison/structshot), not the official files.
  terms: CC BY-SA 4.0.
  files:
    - path: fewnerd/unseen_types.txt
      domain: unseen_types
      format: conll
      sha256: 70611158191dd852d36d4074b020a8c9f14a0d0b9557fdd1e147a0f47a2196b2
      url: https://raw.githubusercontent.com/antonioloison/structshot/e5549d081eee8bc7d452074228e038135aa86f5f/data/fewnerd/big_test.txt
