# Each file has its SHA-256. An archive has none, since publishers repack them: what comes out of
# it is checked instead. The first subset is the default.
scania:
  credit: >-
    SCANIA Component X, by Scania CV AB (CC BY 4.0). Kharazian, Lindgren, Magnusson, Steinert and
    Andersson Reyna, Scientific Data 12:493 (2025).
  page: https://doi.org/10.5878/bnh5-ka77
  address: https://api.researchdata.se/dataset/2024-34/3/file/data
  subsets:
    all:
      train_tte.csv: d8c2379ed7c95a575dd869730b2b3b96d660317f49e57de300518ff3b08d53a5
      validation_labels.csv: ad876c95c3696f4cfca2d76212ad6bb3cac6b2d2950a4aeaf218ee8b1548d08c
      test_labels.csv: 60f923051d4ba1bef4c81166cf9e8ca01daf3b7a29c73016c6f48a23dcfa0223
      train_specifications.csv: 47cc9a67aee19d5e2ee8620fe8e467490b2125bacc7787ce781ce9f3c1f0c38f
      validation_specifications.csv: a31e832846538dd7a1829108b69420d9377dcd05d6446d8ac1270a974fc58ae2
      test_specifications.csv: 40ac8a111f6d5b416107ec1786f639766ecf1293a1c9c0c0dbf24f14c1c5d0e7
      train_operational_readouts.csv: e01cb0bd87dfab4c9dbad215d51d81282fc0d413be96d6f819ea872fb7a3c715
      validation_operational_readouts.csv: 1e1597eec866588c2ad95eb923555ad719c64b3697d9140f9cec6809349809af
      test_operational_readouts.csv: 81f2709cd339e0ff561f5fd3188d7f431680e32400bd788814880d7759615ba1

ai4i:
  credit: >-
    AI4I 2020 Predictive Maintenance Dataset, by S. Matzka (CC BY 4.0). UCI Machine Learning
    Repository, no. 601.
  page: https://doi.org/10.24432/C5HS5C
  address: https://archive.ics.uci.edu/static/public/601
  archive: ai4i+2020+predictive+maintenance+dataset.zip
  subsets:
    all:
      ai4i2020.csv: dc6630cd9b1f0f853922fad78a1b6436570d3f1ec863f1dd5c4340ac56bc8a8e

cmapss:
  credit: NASA's C-MAPSS turbofan data. Saxena, Goebel, Simon and Eklund, PHM 2008.
  page: https://data.nasa.gov/dataset/cmapss-jet-engine-simulated-data
  address: https://data.nasa.gov/docs/legacy
  archive: CMAPSSData.zip
  subsets:
    FD001:
      train_FD001.txt: 963b5e22825b34d8b21c69e1aeb4af3e647050eb672ee8834ba4b5d91d2de0f8
      test_FD001.txt: 3cda7109ce17bafb5443f2ac926cfcf88154b941b8c4cf95eb55d1ddd6f52851
      RUL_FD001.txt: a19c8ec94931949d0485bdc35118206e9c81c4547b422efb9cf86f4ceddbceca
    FD002:
      train_FD002.txt: dac6c4dbc4e7c1bdeb5747da3d313d05c395bb99801b44a002b26a2ba13d788f
      test_FD002.txt: de7b5bf7e998a985c378488480528b7c02cff1406a46740def362dda8d9b4e02
      RUL_FD002.txt: c851dd96a6ea6998d3c4a8f834d3c8013aa90e93a6ed950dc826ad0655b2906b
    FD003:
      train_FD003.txt: 2abbe9968cc5e8eb091980f51b20f62bb4127336d3482cb52071d53bf23329e2
      test_FD003.txt: 299babd63c8d987cef079c4a425429f33b3a34797d803bbe2ad48c29dbd0d790
      RUL_FD003.txt: df1e0566306b174a2de41c67a3e7a51877889598b78643fc3e5685259091b7cb
    FD004:
      train_FD004.txt: 27ef6160b6a1dcb2613a88de9c239f763b223f02cdc41dc5cdedc5dc189b6218
      test_FD004.txt: 1dc675fff0624bac10786927c6715b37d1297657137400d2b1a3138d777a3ba5
      RUL_FD004.txt: 196b836b85a95ac7fdbbf29c5fdf1657382eafa445644d114ffaaf50dc2975e1
