lab_programs += {'histogram': {'folder': 'f5_histogram', 'sources': files('main.cu')}}
