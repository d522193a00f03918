lab_programs += {'vector_add': {'folder': 'f1_vector_add', 'sources': files('main.cu')}}
