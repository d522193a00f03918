lab_programs += {'matmul': {'folder': 'f3_matmul', 'sources': files('main.cu')}}
